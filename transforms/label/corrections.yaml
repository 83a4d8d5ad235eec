# Rules that convert a correction ("No, garlic does not cure dengue") to its claim. Its first word selects the grammar.
# `undo` maps a pattern to its replacement; exactly one negation must match. Case is ignored.
# No claim is recovered if a `before` word precedes the negation (a subordinate clause or reported speech), an `after`
# word follows it (a second statement), or an `anywhere` word occurs (it changes the meaning of the negation).

# English, Spanish and Papiamento.
"no":
  undo:
    '(?:can''t|cannot)': can
    'won''t': will
    '(is|are|was|were|has|have|had|will|would|can|could)(?: not|n''t)': \1
    '(has|have|had|was|were) never': \1
    # Excludes the Spanish "no vacunados".
    'no (?!\w+[ai]d[oa]s?\b)': ""
  before: [who, whose, which, that, if, when, whether, and, say, says, said, tells, told, shows, show, proves, admitted,
    most, que, quien, quienes, si, cuando, dice, dijo, ku, cu]
  after: [and, or, as, because, so, since, "y", e, o, u, porque, pues, i, òf, paso, pasobra]
  anywhere: [i, we, our, my, me, any, anyone, anybody, anything, anywhere, anymore, either, yet, ever, even, all, always,
    only, just, merely, longer, no one, necessarily, really, exactly, quite, enough, until, without, need, have to,
    solo, siempre, todos, todas, todavía, aún, ya, hasta, sin, más que, necesariamente, alguno, alguna, vamos, estamos,
    somos, tenemos, voy, estoy, soy, los no, las no, el no, de no, por no, al no, ainda, mi, nos,
    okay, ok, acceptable, right, wrong, fair, alone, lost cause, for sale, you are, sola, se vende]

# French and Haitian Creole.
non:
  undo:
    'ce n''(est|était) pas': c'\1
    '(?:ne |n'')((?:[\w''-]+ ){1,3})pas (?:de |d'')(?=\w+[sx]\b)': '\1des '
    '(?:ne |n'')((?:[\w''-]+ ){1,3})(?:pas|jamais)\b(?! de (?!l[a'']|ce|s[ao])| d''(?!un)) ?': \1
    'p(?: |'')?ap': ap
    'pa(?: |'')?t': te
    'pa (?!t\b)': ""
  before: [qui, que, qu', dont, si, quand, et, dit, ki, ke]
  after: [et, ou, car, parce, donc, epi, oswa, paske]
  anywhere: [je, j', nous, tous, toutes, toujours, encore, seulement, uniquement, forcément, nécessairement, vraiment,
    plus, même, sans, tout à fait, du tout, pas que, besoin, faut, doit, doivent, mwen, m, nou, janm, ankò, sèlman, tout, san,
    à vendre, fatalité, pou vann]

nee:
  undo:
    '(?:niet|geen)(?: |$)': ""
  before: [die, dat, wie, als, of, en, zegt]
  after: [en, of, want, omdat, dus]
  anywhere: [ik, wij, we, alle, altijd, alleen, nog, meer, eens, zonder, per se, hoeft, hoeven, enkele, helemaal]

# English "did not VERB". Other verbs take -ed.
past: {become: became, begin: began, blow: blew, break: broke, bring: brought, build: built, burn: burnt, buy: bought, catch: caught,
  choose: chose, come: came, cost: cost, cut: cut, do: did, draw: drew, drink: drank, drive: drove, eat: ate, fall: fell,
  feed: fed, fight: fought, find: found, flee: fled, fly: flew, forbid: forbade, forget: forgot, freeze: froze, get: got,
  give: gave, go: went, grow: grew, have: had, hear: heard, hide: hid, hit: hit, hold: held, hurt: hurt, keep: kept,
  know: knew, lead: led, leave: left, lend: lent, let: let, lose: lost, make: made, mean: meant, meet: met,
  pay: paid, put: put, quit: quit, read: read, rise: rose, run: ran, say: said, see: saw, seek: sought,
  sell: sold, send: sent, set: set, shake: shook, shoot: shot, shut: shut, sing: sang, sink: sank, sit: sat, speak: spoke,
  spend: spent, spread: spread, stand: stood, steal: stole, strike: struck, swear: swore, take: took, teach: taught,
  tear: tore, tell: told, think: thought, throw: threw, undergo: underwent, wear: wore, win: won, withdraw: withdrew,
  write: wrote, admit: admitted, commit: committed, permit: permitted, occur: occurred, transfer: transferred}

# The English words that set the frame of a predicate, by kind. Verbs are listed in all their forms.
# The kinds negation, speech, hearsay and talk come from negation.yaml and reported_speech.yaml.
# These express likelihood.
possibility: may might could
modal: would 'd can must will 'll shall
hedge: >-
  maybe perhaps probably possibly likely unlikely presumably seemingly potentially possible probable doubtful unsure
  unclear unconfirmed uncertain
# The complement is the subject's opinion: the author's non-committed belief, or someone else's.
opinion: >-
  think thinks thinking thought believe believes believing believed guess guesses guessing guessed suppose supposes
  suspect suspects suspected reckon reckons assume assumes assuming assumed doubt doubts doubted figure bet fear fears
  feared expect expects expected imagine imagines imagined feel feels felt
appearance: seem seems seemed appear appears appeared suggest suggests suggesting suggested
# The complement is presupposed.
knowledge: >-
  know knows knew known realize realizes realized realise realises realised notice notices noticed forget forgets forgot
  remember remembers remembered understand understands understood learn learns learned learnt discover discovers
  discovered prove proves proved admit admits admitted find finds found see sees saw
wish: >-
  want wants wanted wanna wish wishes wished hope hopes hoped hoping hopefully pray praying wonder wonders wondered
  wondering ask asks asked asking urge urges urged try tries tried trying plan plans planned planning need needs needed
  should ought please pls plz let lets
condition: if unless whether
# These end the scope of the words above.
contrast: but however because although though yet whereas
writer: i we im me
auxiliary: do does did have has had 've
copula: is are was were am be been 's 're 'm
asking: who what when where why how which

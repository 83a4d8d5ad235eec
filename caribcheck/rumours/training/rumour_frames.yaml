# Model-written templates for the sentences of rumour_posts.yaml. {claim} is the rumour, and {opposite} its negation.
en:
  believe: ["{claim}", "{claim}!!! Tell your family", "BREAKING: {claim}", "It's true, {claim}", "{claim}. My cousin works there and she told me",
    "They don't want you to know that {claim}", "Can't believe {claim}. What a world", "This is not a hoax. {claim}", "{claim} and nobody is doing anything",
    "I heard {claim}, so be careful", "They call it fake news but {claim}", "Did you know {claim}? Share with everyone", "{claim}. I saw it myself",
    "Officials say {opposite}, but I know that {claim}", "{claim}. Why is nobody talking about this?", "It is false that {opposite}",
    "I thought it was a rumour but it's real, {claim}", "Wow. {claim} smh", "100% {claim}, don't let anyone tell you otherwise", "So {claim}. I'm not surprised"]
  deny: ["{opposite}", "No, {opposite}", "FALSE: {claim}", "It is not true that {claim}", "Stop spreading lies. {opposite}", "The message saying {claim} is fake",
    "Ministry denies that {claim}", "There is no evidence that {claim}", "{claim}? No. That's a hoax", "People really think {claim}. Use your brain",
    "I checked and {opposite}", "Fact check: {opposite}", "They say {claim} but that's nonsense", "{claim}? Absolutely not", "For the last time, {opposite}!",
    "Whoever started the story that {claim} should be ashamed", "Experts confirm {opposite}", "I don't believe for a second that {claim}",
    "The rumour that {claim} has been debunked", "Relax everyone, {opposite}. Check your sources"]
  question: ["{claim}?", "Is it true that {claim}?", "Can anyone confirm that {claim}", "I heard {claim}. Is that right?", "{claim}?? Source?",
    "Not sure if {claim}, does anyone know", "My mum says {claim}. Real or fake?", "I wonder whether {claim}", "{claim}... really? I have my doubts",
    "Got a message that {claim}. Should I believe it?", "Is this fake news or is it true {claim}", "Somebody please tell me if {claim}"]
  neutral: ["Everyone is talking about the claim that {claim}", "Officials are looking into reports that {claim}", "A message saying {claim} is circulating on WhatsApp",
    "Tonight at 8 we discuss the rumour that {claim}", "Some say {claim}, others say otherwise. I'll wait for a statement", "I don't care whether {claim}",
    "The ministry has not commented on posts saying {claim}", "Third time today I've been sent the post that {claim}", "Our reporters are following the story that {claim}. More soon"]
es:
  believe: ["{claim}", "URGENTE: {claim}. Compartan", "Es verdad, {claim}", "{claim}, me lo dijo mi prima que trabaja ahí", "No es mentira, {claim}",
    "{claim} y nadie hace nada", "No quieren que sepas que {claim}", "Dios mío, {claim}", "Dicen que es un bulo pero {claim}", "Confirmado: {claim}"]
  deny: ["{opposite}", "No, {opposite}", "Es falso que {claim}", "FALSO: {claim}", "Eso de que {claim} es mentira", "Autoridades desmienten que {claim}",
    "Dejen de inventar, {opposite}", "No hay pruebas de que {claim}", "¿{claim}? Para nada", "Ya lo verifiqué y {opposite}", "Hay que ser bobo para creer que {claim}"]
  question: ["¿{claim}?", "¿Es cierto que {claim}?", "Alguien sabe si {claim}", "Me llegó que {claim}, ¿será verdad?", "No sé si {claim}, ¿alguien tiene la fuente?", "es verdad que {claim}?"]
  neutral: ["Circula un mensaje que dice que {claim}", "Todo el mundo habla de que {claim}", "Las autoridades investigan si {claim}", "Hoy en el programa: el rumor de que {claim}",
    "El ministerio no se ha pronunciado sobre la versión de que {claim}"]
fr:
  believe: ["{claim}", "URGENT : {claim}, partagez", "C'est vrai, {claim}", "{claim} et personne ne fait rien", "Ce n'est pas une intox, {claim}", "On nous cache que {claim}",
    "{claim}, je l'ai vu de mes yeux"]
  deny: ["{opposite}", "Non, {opposite}", "Il est faux que {claim}", "{claim} ? C'est une intox", "La préfecture dément que {claim}", "Arrêtez vos bêtises, {opposite}",
    "Rien ne prouve que {claim}", "{claim} ? Pas du tout"]
  question: ["{claim} ?", "Est-ce vrai que {claim} ?", "Quelqu'un sait si {claim}", "Il paraît que {claim}, vous confirmez ?", "Je me demande si {claim}"]
  neutral: ["Un message affirmant que {claim} circule", "Tout le monde parle de la rumeur selon laquelle {claim}", "Les autorités vérifient si {claim}", "Débat ce soir sur l'idée que {claim}"]
nl:
  believe: ["{claim}", "DRINGEND: {claim}. Deel dit", "Het is echt waar: {claim}", "{claim} en niemand doet iets", "Dit is geen nepnieuws. {claim}", "{claim}, mijn zus heeft het zelf gezien"]
  deny: ["{opposite}", "Nee, {opposite}", "Nepnieuws: {claim}", "{claim}? Wat een onzin", "Het ministerie ontkent het bericht '{claim}'", "Trap er niet in. {opposite}", "{claim}? Dat klopt niet"]
  question: ["{claim}?", "{claim}, klopt dat?", "{claim}. Weet iemand of dit waar is", "Ik las net: {claim}. Heeft iemand een bron?"]
  neutral: ["Het bericht '{claim}' gaat rond op WhatsApp", "De politie onderzoekt het gerucht '{claim}'", "Iedereen praat over het verhaal '{claim}'"]
ht:
  believe: ["{claim}", "Mezanmi, {claim}. Pataje mesaj sa a", "Se vre wi, {claim}", "Se pa manti, {claim}", "{claim}, kouzen m wè sa ak je l"]
  deny: ["{opposite}", "Non, {opposite}", "Se pa vre ke {claim}", "Yo di {claim}, men se manti", "Ministè a demanti ke {claim}", "Sispann bay fo nouvèl, {opposite}"]
  question: ["{claim}?", "Èske se vre {claim}?", "Mwen tande {claim}, se vre?", "M pa konnen si {claim}"]
  neutral: ["Tout moun ap pale de rimè ki di {claim}", "Gen yon mesaj k ap sikile ki di {claim}", "Otorite yo poko di anyen sou koze {claim}"]
gcf:
  believe: ["{claim}", "Sé vré, {claim}"]
  deny: ["{opposite}", "Sé manti, {opposite}"]
  question: ["Ès sé vré {claim} ?"]
  neutral: ["Tout moun ka palé di sa : {claim}"]
pap:
  believe: ["{claim}", "Urgente: {claim}. Kompartí esaki", "Ta bèrdat, {claim}", "No ta mentira, {claim}", "{claim}, mi ruman a mira esei"]
  deny: ["{opposite}", "Nò, {opposite}", "No ta bèrdat ku {claim}", "Nan ta bisa ku {claim}, pero ta mentira", "Gobièrnu ta desmentí ku {claim}", "Notisia falsu: {claim}"]
  question: ["{claim}?", "Ta bèrdat ku {claim}?", "Ken sa si {claim}", "Mi a tende ku {claim}, ta asina?"]
  neutral: ["Tur hende ta papia di e redashi ku {claim}", "Tin un mensahe ta sirkulá ku {claim}", "Polis ta investigá si {claim}"]
jam:
  believe: ["{claim}", "A true, {claim}", "Lawd, {claim}. Tell everybody", "{claim}, mi nah lie"]
  deny: ["{opposite}", "Dem seh {claim} but a lie dem a tell", "Nutten nuh go so, {opposite}", "Stop spread rumour, {opposite}"]
  question: ["A true seh {claim}?", "Mi hear seh {claim}, anybody know?"]
  neutral: ["Everybody a chat bout how {claim}", "One voice note a go roun seh {claim}"]

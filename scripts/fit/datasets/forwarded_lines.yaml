# Model-written lines typical of forwarded messages, to fit check-worthiness on. The claims are synthetic or false.
# `claims` are checkable; `chatter` is not. Lines are separated by " | ".
en:
  chatter: >-
    Good morning family | Good night everyone, sleep well | Hi all, hope you are keeping safe | Hello my dear friends | Blessed Sunday to you and yours |
    Happy New Year to all | Dear parents and guardians | Attention all residents | Urgent, please read | Very important message | Breaking news |
    Please share this with everyone you know | Send this to all your contacts | Forward to 10 people right now | Pass it on before they delete it |
    Share, share, share | Copy and paste to every group | Don't keep this to yourself | Tell your family and neighbours | You could save a life today |
    Forwarded as received | Forwarded many times | I got this from a friend | My cousin who is a nurse sent me this | This came from a reliable source |
    Not sure if it's true but just in case | Is this true? | Can anyone confirm this? | Did you hear about this? | This is not a joke | It's 100% real |
    Read to the end | Watch the video before it is taken down | Click the link below | Listen to the voice note | Call 555 0142 for more information |
    God bless you all | Pray for Jamaica | Let us pray for our country and our leaders | Lord, cover us and keep our children from harm | In Jesus' name, amen |
    The Lord is my shepherd | Type amen if you believe | God is in control | May He protect us from this virus | Psalm 91 | Keep the faith |
    Stay safe | Take care of yourselves and each other | Be careful out there | Better safe than sorry | Love you all | Thanks in advance | Thank you and God bless |
    Kind regards, Marcia | Dr. Thompson, General Hospital | Pastor Brown | Sent from my iPhone | Yours sincerely, The Management | Auntie Joy |
    Wake up people | What is this world coming to? | I am so scared right now | This is crazy | Shame on them | You have been warned | How are the kids? | See you at church on Sunday | I will call you later
  claims: >-
    Lime and baking soda kill the virus | Garlic cures dengue | Gargling salt water prevents infection | Bush tea cures diabetes | Soursop leaves cure cancer |
    Vaccines cause autism | Masks don't work | 5G spreads the virus | The vaccine has a microchip | Black people are immune | The virus dies in the sun |
    Drink hot water every 15 minutes to wash the virus into your stomach | Put an onion in each room and it will absorb the flu | Do not take ibuprofen because it makes the virus worse |
    If you can hold your breath for ten seconds you are not infected | Don't drink the tap water, it has been poisoned | The water is contaminated |
    Schools will be closed tomorrow | All schools are closed until further notice | A curfew starts tonight at 8 | The island is going on lockdown from Monday | The airport is closed |
    A category 5 hurricane will hit Barbados on Friday | A tsunami is coming tonight | A big earthquake is expected in the next 48 hours | The volcano has erupted | The dam has burst |
    Helicopters will spray disinfectant tonight | Water will be shut off for three days | Gas stations will run out of fuel this weekend | Banks will freeze all accounts next week |
    The government is giving $500 to every citizen | The supermarket is giving away free vouchers to everyone who registers | WhatsApp will start charging on Saturday |
    The Prime Minister has resigned | The president is dead | The minister was arrested last night | Men in a white van are kidnapping children | The rice in the shops is plastic |
    My cousin at the hospital says twenty people died from the injection | They are hiding the real number of cases | Canada has dropped visas for Trinidadians |
    The Pope has tested positive | The pastor was jailed for holding a service | Police will fine anyone who goes outside | Is it true that the border closes on Friday? | Ebola is in Jamaica
es:
  chatter: >-
    Buenos días familia | Buenas noches a todos, que descansen | Hola mi gente, espero que estén bien | Feliz domingo, bendiciones | Estimados vecinos | Urgente, lean por favor | Atención, muy importante |
    Compártelo con todos tus contactos | Pásalo antes de que lo borren | Reenvía esto a 10 personas | Por favor difundir | Avisa a tu familia | Puedes salvar una vida | Reenviado tal como me llegó |
    Me lo mandó una amiga enfermera | No sé si es verdad pero por si acaso | ¿Alguien sabe si esto es cierto? | Esto no es broma | Mira el video hasta el final | Entra en este enlace |
    Dios los bendiga | Oremos por nuestro país | Señor, protege a nuestros hijos | En el nombre de Jesús, amén | Que la Virgen nos cuide | Cuídense mucho | Un abrazo fuerte | Gracias de antemano |
    Atentamente, Dra. Rivera | Saludos, tu tía Carmen | Enviado desde mi teléfono | Qué barbaridad | Despierten ya | Tengo mucho miedo | ¿Cómo están los niños? | Te llamo luego
  claims: >-
    El limón con bicarbonato mata el virus | El ajo cura el dengue | La guanábana cura el cáncer | Las vacunas causan autismo | Las mascarillas no sirven | Toma agua caliente cada 15 minutos para eliminar el virus |
    No beban agua de la pluma porque está envenenada | Mañana no habrá clases | El toque de queda empieza esta noche | Cerraron el aeropuerto | Viene un tsunami esta noche | Un huracán llegará a Puerto Rico el viernes |
    Van a quitar la luz por tres días | Esta noche fumigarán desde helicópteros | El gobierno dará un bono a cada familia | WhatsApp será de pago desde el sábado | El presidente renunció | Murió el gobernador |
    Están secuestrando niños en una guagua blanca | Los bancos congelarán las cuentas | Están ocultando los muertos | El Papa dio positivo
fr:
  chatter: >-
    Bonjour la famille | Bonne nuit à tous | Coucou tout le monde, j'espère que vous allez bien | Bon dimanche à vous | Chers parents | Urgent, à lire | Attention, très important |
    Partagez au maximum | Envoyez ce message à tous vos contacts | Faites tourner avant que ce soit supprimé | Transférez à 10 personnes | Prévenez vos proches | Vous pouvez sauver une vie | Transféré tel que reçu |
    Ça vient d'une amie infirmière | Je ne sais pas si c'est vrai mais dans le doute | Quelqu'un peut confirmer ? | Ce n'est pas une blague | Regardez la vidéo jusqu'au bout | Cliquez sur le lien |
    Que Dieu vous bénisse | Prions pour notre pays | Seigneur, protège nos enfants | Au nom de Jésus, amen | Prenez soin de vous | Gros bisous | Merci d'avance | Bon courage à tous |
    Cordialement, Dr Martin | Tatie Josette | Envoyé de mon téléphone | Quelle honte | Réveillez-vous | J'ai très peur | Comment vont les enfants ? | Je t'appelle plus tard
  claims: >-
    Le citron et le bicarbonate tuent le virus | L'ail guérit la dengue | Le corossol soigne le cancer | Les vaccins rendent stérile | Les masques ne servent à rien | Buvez de l'eau chaude pour éliminer le virus |
    Ne buvez pas l'eau du robinet, elle est empoisonnée | Les écoles seront fermées demain | Le couvre-feu commence ce soir | L'aéroport est fermé | Un tsunami arrive cette nuit | Un cyclone frappera la Guadeloupe vendredi |
    L'eau sera coupée pendant trois jours | Des hélicoptères vont désinfecter la ville | L'État versera 500 euros à chaque famille | WhatsApp devient payant samedi | Le préfet a démissionné | Le président est mort |
    Une camionnette blanche enlève des enfants | Il n'y aura plus d'essence ce week-end | On nous cache le nombre de morts | Le volcan est entré en éruption
nl:
  chatter: >-
    Goedemorgen familie | Welterusten allemaal | Hoi mensen, ik hoop dat het goed met jullie gaat | Fijne zondag | Beste ouders | Dringend, lees dit | Let op, heel belangrijk |
    Deel dit met iedereen | Stuur dit door naar al je contacten | Delen voordat het verwijderd wordt | Stuur het naar 10 mensen | Waarschuw je familie | Je kunt een leven redden | Doorgestuurd zoals ontvangen |
    Ik kreeg dit van een vriendin | Ik weet niet of het waar is | Kan iemand dit bevestigen? | Dit is geen grap | Bekijk de video tot het einde | Klik op de link |
    God zegene jullie | Bid voor Suriname | Heer, bescherm onze kinderen | In Jezus' naam, amen | Pas goed op jezelf | Blijf gezond | Alvast bedankt | Liefs en een brasa |
    Met vriendelijke groet, dr. Jansen | Groetjes van tante Lucia | Verzonden vanaf mijn telefoon | Wat een schande | Word wakker mensen | Ik ben zo bang | Hoe gaat het met de kinderen? | Ik bel je straks
  claims: >-
    Citroen met zuiveringszout doodt het virus | Knoflook geneest dengue | Zuurzak geneest kanker | Vaccins veroorzaken autisme | Mondkapjes werken niet | Drink heet water om het virus weg te spoelen |
    Drink geen kraanwater, het is vergiftigd | De scholen blijven morgen dicht | Vanavond gaat de avondklok in | Het vliegveld is gesloten | Er komt vannacht een tsunami | Vrijdag treft een orkaan Sint Maarten |
    De stroom gaat drie dagen uit | Helikopters gaan vannacht sproeien | De regering geeft elk gezin 500 dollar | WhatsApp gaat zaterdag geld kosten | De president is afgetreden | De minister is opgepakt |
    Een wit busje ontvoert kinderen | De banken gaan alle rekeningen bevriezen | Ze verzwijgen het aantal doden | De stuwdam is gebroken
ht:
  chatter: >-
    Bonjou fanmi m | Bonswa tout moun | Bòn nwit, dòmi byen | Alo zanmi m yo, mwen espere nou anfòm | Bon dimanch pou nou tout | Chè frè ak sè | Ijan, tanpri li sa | Atansyon, sa enpòtan anpil | Sak pase, kijan nou ye? |
    Pataje mesaj sa a ak tout moun | Voye l bay tout kontak ou yo | Pataje l anvan yo efase l | Voye sa bay 10 moun | Tanpri fè l sikile | Avèti fanmi ou ak vwazen ou | Ou ka sove yon lavi | Pa kenbe l pou ou sèl | Mwen voye l jan m resevwa l |
    Se yon zanmi ki voye sa ban mwen | M pa konnen si se vre | Èske sa a se vre? | Se pa yon blag | Gade videyo a jiska lafen | Klike sou lyen an | Koute mesaj la byen |
    Bondye beni nou | Ann priye pou Ayiti | Senyè, pwoteje pitit nou yo | Nan non Jezi, amèn | Se pou Bondye gade nou | Ekri amèn si ou kwè | Pran swen tèt nou | Pran prekosyon | Kenbe la, pa lage | Mèsi anpil davans | Mwen renmen nou tout |
    Pastè Jozèf | Se te matant Mari | Mezanmi, ala yon bagay | Louvri je nou | Mwen pè anpil | Kijan timoun yo ye? | M ap rele ou pita | N a wè demen si Dye vle
  claims: >-
    Sitwon ak bikabonat touye viris la | Lay geri deng | Fèy kowosòl geri kansè | Te jenjanm ak lalwa pwoteje kont kowona | Vaksen an fè moun pa ka fè pitit | Mask pa sèvi anyen | Gen yon mikwochip nan vaksen an | Moun nwa pa ka pran maladi a |
    Bwè dlo cho chak 15 minit pou touye viris la | Pa bwè dlo tiyo a, yo anpwazonnen l | Kolera tounen nan Pòtoprens | Lekòl ap fèmen demen | Kouvrefe a ap kòmanse aswè a | Ayewopò a fèmen | Yon sounami ap vini aswè a | Yon siklòn pral frape Okay vandredi |
    Pral gen yon gwo tranblemanntè semèn sa a | P ap gen gaz pandan twa jou | Leta ap bay chak fanmi 3000 goud | Premye minis la demisyone | Prezidan an mouri | Lapolis arete majistra a yè swa | Y ap kidnape timoun nan yon machin blan |
    Bank yo pral bloke tout kont | Fwontyè a fèmen depi maten an | Kanada ap bay tout Ayisyen viza gratis | Ven moun mouri lopital la apre piki a | Diri ki nan mache a se plastik
pap:
  chatter: >-
    Bon dia famia | Bon nochi tur hende, drumi dushi | Bon tardi mi hendenan | Kon ta bai, mi ta spera ku boso ta bon | Felis djadumingu | Apresiabel mayornan | Urgente, por fabor lesa | Atencion, hopi importante |
    Kompartí e mensahe aki ku tur hende | Manda esaki pa tur bo kontaktonan | Comparti prome cu nan kita e | Mand'é pa 10 persona | Por fabor pasa e palabra | Avisá bo famia i bisiñanan | Bo por salba un bida | Mi ta manda manera mi a hañ'é |
    Un amiga a manda mi esaki | Mi no sa si ta bèrdat | Ken por confirma esaki? | Esaki no ta un chansa | Wak e video te na final | Primi riba e link |
    Dios bendishoná boso | Laga nos resa pa Kòrsou | Señor, proteha nos yiunan | Den nòmber di Hesus, amèn | Dios ta cu nos | Kuida boso kurpa | Tene cuidao | Masha danki | Un brasa grandi | Mi stima boso |
    Kordial saludo, dòkter Martina | Bo tanta Maria | Ki bèrgwensa | Habri boso wowo | Mi tin hopi miedu | Con ta cu e muchanan? | Mi ta yama bo mas lat | Te mañan, ayo
  claims: >-
    Lamunchi ku bikarbonato ta mata e vírùs | Konoflok ta kura dengue | Blachi di sorsaka ta cura cancer | E bakuna ta kousa outismo | Tapaboka no ta yuda | Tin un microchip den e vacuna | Bebe awa kayente pa mata e vírùs |
    No bebe awa di kranchi, e ta venená | Skolnan ta será mañan | Toque de queda ta cuminsa awe nochi | Aeropuerto a sera | Un tsunami ta bini awe nochi | Un orkan lo pasa riba Boneiru djabièrnè |
    Lo no tin koriente pa tres dia | Gobièrnu ta duna kada famia 500 florin | WhatsApp ta bai cobra for di diasabra | Promé minister a baha | Gobernador a fayece | Polis a detené e minister ayera |
    Un bùs blanku ta sekuestrá mucha | Banconan lo blokia tur cuenta | Binti hende a muri na hòspital | Refineria ta habri atrobe otro luna | Gasolin a kaba riba e isla
jam:
  chatter: >-
    Mawnin mi people | Wah gwaan fambily | Good night unnu, sleep good | Mi hope seh unnu deh good | Bless up everybody | Listen up, dis important | Unnu read dis now |
    Share dis wid everybody yuh know | Sen it to all a yuh contact dem | Pass it on before dem tek it dung | Sen dis to ten smaddy | Tell yuh fren an yuh fambily dem | Nuh keep it to yuhself | A so mi get it |
    A mi cousin sen dis gi mi | Mi nuh know if a true | A true dis? | Dis a nuh joke | Watch di video till it done | Click di link |
    Gad bless unnu | Pray fi Jamaica | Faada Gad, protect di pickney dem | Inna Jesus name, amen | Jah guide | Tek care a unnuself | Walk good | Nuff love an respect | Tanks yuh hear | Big up unnuself |
    Yuh auntie Pearl | Lawd a massy | Unnu wake up | Mi fraid bad | How di pickney dem? | Mi wi call yuh lata | Likkle more | Gud maanin, ou yu du?
  claims: >-
    Lime an baking soda kill di virus | Garlic can cure dengue fi true | Cerasee tea cure sugar | Di vaccine a mek people sick | Di mask dem nuh work | Dem put chip inna di vaccine | White rum kill corona |
    Drink hot wata fi wash out di virus | Nuh drink di pipe wata, it poison | School a go lock tomorrow | Curfew a start tonight | Di airport lock dung | Tsunami a come tonight | Storm a go lick Jamaica Friday |
    Light a go weh fi three day | Govament a gi every family ten thousand dollar | Di Prime Minister resign | Police lock up di minister las night | Man inna white van a tek weh pickney |
    Di bank dem a go freeze everybody money | Twenty people ded a di hospital | Dem a go lock dung di whole island Monday | Di rais iina di shap a plastik | No gas nah go deh dis weekend
gcf:
  chatter: >-
    Bonjou fanmi | Bonswa tout moun, ka zòt fè? | Bòn nuit, dòmi byen | Sa ou fè? | Bon dimanch pou zòt tout | Ijan, li sa souplé | Atansyon, sa enpòtan toubònman |
    Patajé mésaj-lasa èvè tout moun | Voyé-y ba tout kontak a-w | Fè-y touné avan yo éfasé-y | Voyé sa ba dis moun | Di fanmi a-w sa | An ka voyé-y kon an risivwè-y |
    Sé on zanmi ki voyé sa ban mwen | An pa sav si sé vré | Ès sa vré? | A pa on blag | Gadé vidéo-la jis an bout | Kliké asi lyen-la |
    Bondyé béni zòt | Annou priyé pou Gwadloup | Ségnè, pwotéjé timoun an nou | Pwan swen a zòt | Kenbé rèd, pa moli | Tjenbé rèd | Mèsi onpil | An enmé zòt | Gwo bo |
    Tati Jozèt | Mi bab | Rouvè zyé a zòt | An pè toubònman | Kijan timoun-la yé? | An ké kriyé-w pli ta | A dèmen, a on dòt solèy
  claims: >-
    Sitwon épi bikabonat ka tchouyé viris-la | Lay ka géri deng | Fèy kowosòl ka géri kansè | Vaksen-la ka rann moun malad | Mask pa ka sèvi ayen | Tini on pis adan vaksen-la | Bwè dlo cho pou tchouyé viris-la |
    Pa bwè dlo a wobiné, i pwazonné | Lékòl ké fèmé dèmen | Kouvrèfé ka koumansé oswè-la | Aéwopò-la fèmé | On tsunami ka vin oswè-la | On siklòn ké frapé Matinik vandrèdi |
    Yo ké koupé dlo pandan twa jou | Léta ka ba chak fanmi 500 éwo | Préfè-la démisyoné | Mè-la mò yè oswè | On kamyonnèt blan ka pwan timoun | Pé ké ni lésans simenn-lasa | Ven moun mò lopital | Lasoufriyè pété

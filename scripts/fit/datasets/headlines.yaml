# Model-written training texts, one a line, by kind and language. The events are fictional. No score uses them.

# A local outlet's debunk, or its story about a hoax, a prank, a scam message or a denial.
debunk:
  en: |
    Pranksters behind mall evacuation text
    Student expelled over hurricane prank that emptied town
    Schoolboy's joke set off islandwide earthquake fright
    Voice note that closed three schools was recorded by a pupil
    Audio warning of gang attack came from a comedy sketch
    Police identify woman behind kidnapping voice note
    Police say abduction in viral post never happened
    Reported carjacking never took place, investigators find
    Man who claimed he was robbed made it all up
    Mother fabricated story of stolen baby
    Pastor admits resurrection was staged
    Influencer faked own disappearance for views
    Radio host apologises for airing unverified death report
    Newspaper retracts story on minister's arrest
    Website takes down invented interview with governor
    Tweet announcing lockdown came from a parody account
    Copycat page impersonates Met Service
    Fake profile of police commissioner asks for money
    Fake website mimics passport office
    Fake flyer advertises free land
    Fake letter claims exams are cancelled
    Fake press release names new chief justice
    Fake weather bulletin spreads online
    Fake text tells pensioners to update bank details
    Fake poll shows ruling party ahead
    False tsunami warning sends coastal residents running
    False post about water shutdown angers utility
    False death announcement shocks DJ's fans
    Phony relief fund appeal circulates after storm
    Fraudulent email claims to be from the central bank
    Counterfeit government notice promises cash grants
    Public warned about WhatsApp scam offering cash relief
    Scam message promises free phone credit
    Customers told to ignore texts about account closure
    Parents told to disregard post on school closure
    Ministry: cash grant link is not ours
    ODPEM did not issue evacuation order shared online
    Police did not put out list of wanted men on Facebook
    WHO never recommended steam inhalation for covid
    US embassy has not dropped visa requirement
    Barbados has not banned foreign workers
    Jamaica isn't switching to the US dollar
    Rihanna did not donate $100 million to hospital
    Usain Bolt was not in a car crash
    Drinking bleach will not protect you
    Onions in your socks don't draw out the flu
    Soursop does not cure cancer
    Coconut oil can't stop mosquito-borne viruses
    Hot weather does not kill the coronavirus
    Masks do not cause oxygen deficiency
    Fogging chemicals are not making children sick
    Earthquakes can't be predicted, scientists remind public after viral forecast
    Sahara dust is not carrying a new virus
    No link between vaccine and athlete's collapse
    No basis for fears of a fuel shortage, says supplier
    No substance to story of hotel closure
    No cholera in Jamaica, ministry says of social media reports
    No Ebola patient at general hospital
    There is no volcano forming off the north coast
    There was no shooting at the university
    Health ministry says monkeypox reports are inaccurate
    Reports of ferry fire incorrect, operator says
    Social media reports of a coup are wrong
    Online claims of rigged ballots lack merit, observers say
    Viral claim about bread prices misses key context
    Post exaggerates size of minister's salary
    Murder figures in viral graphic are made up
    Numbers in opposition meme don't match official data
    Video of burning cruise ship is from Greece, not the Bahamas
    Footage of 'Beryl damage' actually shows a 2019 storm
    Images of looting predate the hurricane
    Photo of crowded hospital was taken in Venezuela
    Waterspout picture is a composite of two photos
    Giant wave clip is CGI
    AI video of prime minister dancing fools viewers
    Manipulated video puts words in bishop's mouth
    Edited photo places candidate beside drug lord
    Miscaptioned image shows concert, not protest
    Unrelated clip shared as Port-au-Prince jailbreak
    Years-old advisory recirculates as storm nears
    Outdated travel ban notice causes confusion
    Message about poisoned sweets resurfaces every Halloween
    Chain letter about WhatsApp charges is back
    Urban legend about needles in cinema seats returns
    Old wives' tale about eclipses and pregnancy busted
    Scientists shoot down mega-tsunami prediction
    Geologist dismisses viral quake forecast as nonsense
    Doctors slam online cure for hypertension
    Nutritionists pick apart alkaline water claims
    Prophet's doomsday message has no scientific basis
    Minister calls land sale story pure fiction
    Mayor labels resignation reports a malicious lie
    'Absolute nonsense': governor responds to arrest story
    'Total fabrication', says bank of collapse message
    'I never said that,' insists coach after quote goes viral
    'I'm not dead': actor reacts to online tributes
    Reggae star falls victim to death prank
    Athlete's camp says doping story was invented
    Resort pushes back on viral food poisoning story
    Supermarket chain sues over invented rat story
    Water company reassures public after contamination voice note
    Government moves to calm nerves over lockdown message
    Officials allay fears sparked by social media post
    Panic over supposed child snatchers proves groundless
    Scare over tainted corned beef was unwarranted
    Fears of dam break stemmed from a misunderstanding
    Mix-up led to reports of plane crash
    Mistranslation behind story of tourist ban
    Mystery 'UFO' over Kingston was a rocket launch
    'Sea monster' in viral clip is a dead whale
    So-called miracle tea fails lab test
    Where the free laptop story started
    Inside the troll farm pushing election lies
    Bots amplified lies about the referendum
    Lies about vaccines spread faster than facts
    Separating fact from fiction on the new ID card
    What we know about the viral kidnapping message
    Five things people get wrong about dengue
    Don't believe the post about free gas
    Think twice before sharing that missing child alert
    Police warn against spreading unverified messages
    Woman arrested for Facebook post that caused panic
    Court fines man who started bank run with a text
    Bomb threat emailed to schools was not credible
    Caller who reported sinking boat was joking, coast guard says
    Distress call that launched sea search was a prank
    Bogus caller sends firefighters on wild goose chase
    Spoof story on rum ban taken seriously
    Online joke about new holiday confuses workers
    Tsunami text was a test sent by mistake
    Shark sighting at popular beach turns out to be a stunt
    Viral 'ghost' video was a marketing stunt
    Clip circulating as local school fight was recorded abroad
    WhatsApp broadcast on kidnappers traced to overseas number
    Facebook post about bodies in river has no foundation
    Instagram story on airport closure was cooked up
    Recording of 'nurse' describing hidden deaths is not genuine
    Signature on viral memo was forged
    Police trace school shooting threat message to bored teenager
    Voice note about kidnapping van was made up, cops say
    Woman admits inventing abduction story that spread on Facebook
    Curfew letter making the rounds did not come from Cabinet
    Hurricane warning shared on WhatsApp is three years old
    Shark clip said to be from Negril was filmed in Australia
    Flood pictures doing the rounds were taken in Brazil
    Picture of collapsed bridge dates from 2017
    Widely shared airport video was shot in another country
    Crocodile in the gully image made with artificial intelligence
    Prime minister's voice cloned in investment advert
    Audio attributed to health minister is a fabrication
    Memo announcing public holiday is a forgery
    Forged circular sends parents rushing to schools
    Bank disowns giveaway link spreading on social media
    Digicel says free data offer is not theirs
    Ministry distances itself from grant advertisement
    Met Office says ignore storm message
    Disaster agency urges public to disregard earthquake prediction
    Seismic centre: nobody issued that volcano alert
    Water authority pours cold water on poisoning talk
    Minister sets the record straight on pension cuts
    Hospital clears the air on Ebola scare
    Government shoots down talk of currency devaluation
    Central bank quashes devaluation chatter
    Police rubbish claims of serial killer on the loose
    Airline scotches reports of shutdown
    Officials knock down story of prison break
    Education ministry puts school closure talk to rest
    Singer alive and well despite online death reports
    Veteran calypsonian laughs off news of his death
    'I am very much alive,' says former premier after obituary circulates
    Family upset as internet kills off cricket legend
    Reports of governor's resignation greatly exaggerated
    Bomb scare at courthouse was a prank
    Prank call behind evacuation of college
    Joke post sparks run on petrol stations
    April Fools' gag mistaken for real tax announcement
    Satirical article on beach fees fools thousands
    Man charged over made-up tsunami alert
    Teen apologises for starting cholera panic online
    Blogger fined for inventing vaccine deaths
    Source of lockdown broadcast message identified
    Chain message triggers panic buying in supermarkets
    Residents flee to hills after phoney wave warning
    TikTok video of mermaid at Tobago beach was staged
    Robbery caught on camera turns out to be a skit
    Kidnapping video was scene from student film
    Plastic rice scare comes to nothing after lab tests
    Tests find nothing behind contaminated flour posts
    Doctors warn against lime and baking soda cure promoted online
    Experts pour scorn on papaya leaf dengue remedy
    Bush tea is no cure for diabetes, doctors stress
    Garlic water won't keep the virus away
    Vaccines do not make women infertile
    Salt water gargle does nothing against covid
    Mosquitoes cannot spread HIV
    5G towers have nothing to do with the outbreak
    The mayor hasn't resigned
    The port is not closing on Monday
    Schools are not being shut next week
    Government is not giving out $500 vouchers
    Opposition leader never made that remark about teachers
    Quote pinned on the president was invented
    Minister's words twisted in edited clip
    Clip of senator was cut to change its meaning
    Front page shared online was never printed
    Screenshot of our story has been altered
    Scammers pose as tax office in refund texts
    Impostor account uses governor's name to offer grants
    Fraudsters behind Facebook page promising free houses
    That supermarket voucher link is a phishing trap
    Don't fall for visa lottery message, embassy warns
    Job offer flyer in the name of port authority is a con
    Fake curfew notice is circulating
    Fake hurricane advisory worries residents
    False report of plane crash causes alarm
    Voice note about a lockdown is fake
    List of banned medicines going around is not official
    Document on salary cuts is not authentic, says finance ministry
    No such thing as a category six storm heading our way
    No plan to seize savings, contrary to social media posts
    No tsunami threat to the island despite WhatsApp messages
    No curfew has been ordered, whatever your phone says
    Nothing to story of children snatched at mall
    Police have no record of organ theft described in broadcast
    Police find no sign of gunman reported in viral posts
    Missing girl in shared appeal does not exist
    The truth about that flesh-eating bacteria post
    What really happened in the video everyone is sharing
    Here is where the blackout story came from
    How a misread chart became a cancer scare
    We checked the claim about free electricity
    Anatomy of a lie: the ferry that never sank
    Old news clip resurfaces as new fuel shortage
    Recycled earthquake footage passed off as Haiti
    Photo from India wrongly linked to Guyana protest
    Post gets the new traffic fines wrong
    Minister's claim on jobs doesn't add up
    Claim that crime has doubled fails to stand up
    Story of vaccine death falls apart
    Tale of giant snake in reservoir was a tall one
    Utility says islandwide outage notice did not come from it
    Army says recruitment poster is not genuine
    Hotel says it never posted closure announcement
    Health officials calm fears stirred by meningitis voice message
    Premier calls leaked recording a fabrication
    Commissioner brands gang war broadcast pure mischief
    Mischief makers blamed for school closure post
    Cops hunt author of alarming WhatsApp broadcast
    Stop forwarding that message about poisoned mangoes
    Talk of bank collapse is just talk, regulator says
    Whispers of early election wide of the mark
    Snow in the Blue Mountains picture is computer generated
    Cruise ship sinking footage comes from a video game
    Supposed miracle cure for cancer is just sugar water
    Purported letter from the bishop was written by someone else
    Alleged cabinet list is the work of a troll
    Lottery winner story began on a parody site
    Power company refutes claims of rate hike
    Agency dispels fears of radiation in fish
    Zombie virus warning started as a joke
    Eruption alert was sent by hacker, agency says
    Nurse who 'died after jab' is back at work
    Beach said to be closed in posts is open as usual
  es: |
    Nota de voz sobre tsunami era una broma de estudiantes
    Rastrean hasta un adolescente la cadena que vació las escuelas
    El secuestro denunciado en redes nunca ocurrió
    Mujer fingió su desaparición para ganar seguidores
    Cuenta parodia originó el anuncio de cuarentena
    Perfil falso del alcalde pide dinero
    Página falsa imita a la oficina de pasaportes
    Circula carta falsa sobre cancelación de exámenes
    Correo fraudulento usa el nombre del Banco Central
    Advierten de estafa por WhatsApp que ofrece ayudas
    Educación pide no hacer caso a mensaje sobre cierre de planteles
    El COE no emitió la orden de evacuación que se comparte
    Bad Bunny no donó cien millones a un hospital
    La guanábana no cura el cáncer
    No hay cólera en la isla, responde Salud a publicaciones virales
    Imágenes de saqueos son anteriores al huracán
    Video del crucero en llamas corresponde a Grecia
    Vuelve a circular vieja cadena sobre dulces envenenados
    Científicos tumban predicción de megaterremoto
    Alcalde califica de patraña su supuesta renuncia
    "Estoy vivo": actor reacciona a su supuesta muerte
    Autoridades llaman a la calma ante audio alarmista
    Pánico por supuestos robaniños carece de fundamento
    El ovni de Mayagüez era un cohete
    Llamada que movilizó a los bomberos fue una broma
    Inocentada sobre nuevo feriado confunde a trabajadores
    Multan a mujer por publicación que sembró el pánico
    Firma del memorando viral fue falsificada
    Audio de WhatsApp sobre secuestros fue obra de un bromista
    Policía identifica al autor del mensaje que anunciaba un maremoto
    Joven confiesa que inventó la amenaza de tiroteo en su escuela
    Carta sobre toque de queda no salió de Fortaleza
    Video de inundación atribuido a Santiago fue grabado en Brasil
    Foto del puente caído es de 2017
    Imagen del tiburón en la avenida fue hecha con inteligencia artificial
    Clonan la voz del presidente para promover inversiones
    Circular que suspende las clases es apócrifa
    Banco se desliga de sorteo que circula en redes
    Meteorología pide ignorar cadena sobre huracán
    Salud sale al paso de versiones sobre brote de ébola
    Gobierno descarta devaluación anunciada en redes sociales
    Merenguero está vivo pese a publicaciones sobre su muerte
    Matan en las redes a conocido salsero
    Amenaza de bomba en el tribunal resultó ser una broma
    Cadena de mensajes provoca filas en las gasolineras
    Secuestro grabado en video era una actuación
    Médicos advierten sobre supuesto remedio casero contra el dengue
    El té de orégano no cura la diabetes
    El puerto no cerrará el lunes como dicen en Facebook
    La alcaldesa nunca dijo esa frase sobre los maestros
    Estafadores suplantan a Hacienda con mensajes de reintegro
    Alertan sobre enlace fraudulento que promete bonos del gobierno
    No caiga en el engaño de los cupones de supermercado
    Falsa alerta de tsunami causa pánico en la costa
    Comunicado sobre apagón general no es oficial
    No existe la niña desaparecida de la publicación compartida
    La verdad detrás del video que todos comparten
    Reciclan imágenes de un terremoto viejo como si fueran actuales
    Noticia sobre impuesto a las playas nació en una página de sátira
    Acueductos aclara que el agua no está envenenada
    Sacan de contexto palabras del ministro sobre pensiones
    Arrestan a hombre por difundir aviso inventado de terremoto
    Supuesto decreto de feriado es un montaje
    Tildan de invento el audio sobre robo de niños
  fr: |
    Une note vocale sur des enlèvements inventée par des collégiens
    L'auteur de la chaîne WhatsApp qui a semé la panique identifié
    L'agression racontée sur Facebook n'a jamais eu lieu
    Un compte parodique à l'origine de l'annonce du confinement
    Un faux profil du maire réclame de l'argent
    Un faux courrier annonce l'annulation du bac
    Arnaque : un SMS promet une aide de 500 euros
    Les images de pillage sont antérieures au cyclone
    Une vieille alerte refait surface sur les réseaux sociaux
    Des scientifiques balaient la prédiction de méga-séisme
    "Je suis vivant" : l'acteur répond à l'annonce de sa mort
    La préfecture rassure après un message alarmiste
    L'appel de détresse était une mauvaise blague
    La signature du document viral a été falsifiée
    Le message vocal annonçant un tsunami était l'œuvre d'un plaisantin
    Un lycéen avoue avoir inventé l'alerte à la bombe
    Le courrier sur le couvre-feu ne vient pas de la préfecture
    La vidéo du requin a été tournée en Australie
    La photo du pont effondré date de 2017
    La voix du préfet clonée dans une publicité
    Météo-France appelle à ignorer une chaîne WhatsApp sur un cyclone
    L'ARS coupe court aux bruits d'épidémie
    Donné pour mort sur les réseaux, le chanteur se porte bien
    Une blague sur Facebook provoque la ruée dans les stations-service
    L'enlèvement filmé était une mise en scène
    La tisane de corossol ne guérit pas le cancer
    Des escrocs se font passer pour la CAF par SMS
    Le prétendu arrêté de fermeture des plages est un montage
    Le rectorat tord le cou à l'annonce de fermeture des écoles
    Un poisson d'avril pris au sérieux par des milliers d'internautes
    Le maire n'a jamais tenu ces propos
    Fausse alerte au séisme sur WhatsApp
  nl: |
    Voicenote over ontvoeringen door scholieren verzonnen
    Politie spoort maker van paniekbericht op WhatsApp op
    Overval uit Facebookbericht heeft nooit plaatsgevonden
    Parodieaccount achter aankondiging van lockdown
    Nepprofiel van president vraagt om geld
    Valse brief meldt dat examens niet doorgaan
    Bank waarschuwt voor nepmail en valse link
    Ouders moeten bericht over schoolsluiting negeren
    Zuurzak geneest kanker niet
    Beelden van plundering zijn van voor de storm
    Foto van haai in straat is met AI gemaakt
    Oud waarschuwingsbericht duikt weer op
    Wetenschappers maken gehakt van voorspelde aardbeving
    Minister noemt verhaal over aftreden klinkklare onzin
    'Ik leef nog': acteur reageert op doodsbericht
    Overheid stelt gerust na alarmerend spraakbericht
    Noodoproep bleek een flauwe grap
    1 aprilgrap over belasting serieus genomen
    Handtekening onder rondgaande brief is vervalst
    Er komt geen avondklok, wat sociale media ook zeggen
    Spraakbericht over tsunami blijkt werk van grappenmaker
    Scholier geeft toe dreigbericht te hebben verzonnen
    Brief over avondklok komt niet van de regering
    Video van overstroming is in Brazilië gemaakt
    Foto van ingestorte brug dateert uit 2017
    Beelden van president zijn met AI gemaakt
    Bank distantieert zich van winactie op Facebook
    Meteodienst vraagt appbericht over storm te negeren
    Ministerie verwijst verhalen over devaluatie naar het rijk der fabelen
    Zanger springlevend ondanks doodsbericht op sociale media
    Bommelding op school was een grap
    Kettingbericht zorgt voor lange rijen bij pompstations
    Ontvoering in filmpje was in scène gezet
    Knoflook geneest geen dengue
    Vaccins veroorzaken geen onvruchtbaarheid
    Citroenwater helpt niet tegen corona
    Oplichters doen zich voor als belastingdienst
    Rondgaande bekendmaking over vrije dag is vervalst
    Vals bericht over schoolsluiting in omloop
    Minister heeft die uitspraak nooit gedaan
    Deze video toont niet de haven van Paramaribo
    Politie: verhaal over kinderlokkers is uit de lucht gegrepen
    Nepaccount van minister belooft gratis percelen
    De haven gaat maandag niet dicht, anders dan online beweerd
    Waterbedrijf spreekt berichten over vergiftigd water tegen
    Oude beelden van brand opnieuw gedeeld als nieuws
    Verzonnen waarschuwing leidt tot paniek in Nickerie
    Screenshot van ons artikel is bewerkt
  ht: |
    Se elèv ki te envante vwa sou kidnapin nan
    Yon blag sou WhatsApp lakòz panik nan vil la
    Atak yo rakonte sou Facebook la pa t janm fèt
    Yon fo kont sou non majistra a ap mande lajan
    Fo lèt fè kwè egzamen yo anile
    Kowosòl pa geri kansè
    Dlo sale pa pwoteje kont kolera
    Moustik pa bay sida
    Imaj piyaj yo se ansyen imaj
    Foto sa a se yon montaj
    Videyo sa a pa t fèt ann Ayiti
    Lapolis di mesaj k ap sikile a pa soti lakay li
    Prezidan an pa mouri jan rezo sosyal yo di
    Mesaj ki pwomèt lajan gratis la se yon eskwokri
    Pa pataje mesaj sou siklòn nan, se yon blag
    Vaksen an pa touye moun
    Mesaj vokal sou tsunami an se te yon blag
    Lapolis jwenn moun ki te envante mesaj kidnapin nan
    Nòt sou kouvrefe a pa soti nan gouvènman an
    Videyo inondasyon an te filme nan peyi Brezil, se pa Okap
    Foto pon ki tonbe a la depi 2017
    Foto sa a pa montre Pòtoprens
    Videyo sa a pa gen anyen pou wè ak Ayiti
    Se entèlijans atifisyèl ki fè imaj k ap sikile a
    Chantè a pa mouri, kontrèman ak sa k ap di sou rezo sosyal yo
    Lay pa geri kolera
    Te jenjanm pa ka geri kowona
    Vaksen an pa bay maladi sida
    Minis la pa t janm di pawòl sa yo
    Yon fo nòt ap sikile sou non ministè a
    Fo mesaj sou WhatsApp fè moun kouri nan Jakmèl
    Eskwo ap sèvi ak non bank lan pou twonpe moun
    Pwoteksyon sivil mande pou moun pa kwè mesaj sou tranblemanntè a
    Swadizan kominike sou fèmti lekòl yo se yon montaj
    Leta pa p bay lajan gratis jan mesaj la fè kwè
    Odyo k ap sikile sou WhatsApp la se envansyon
  pap: |
    Alumnonan a inventá e voice note tokante sekuestro
    Chansa riba WhatsApp a kousa pániko
    E atrako ku a sirkulá riba Facebook nunka a sosodé
    Perfil falsu di minister ta pidi plaka
    Karta falsu ta bisa ku èksamen ta kanselá
    Sòrsaka no ta kura kanser
    Awa di salu no ta cura covid
    Sangura no ta kousa sida
    E imágennan di sakeo ta bieu
    E potret aki ta un montahe
    E video aki no a wordo graba na Aruba
    Polis ta bisa ku e mensahe ku ta sirkulá no ta di nan
    Mensahe ku ta primintí plaka grátis ta un estafa
    No kere e mensahe tokante orkan, ta un broma
    Vakuna no ta kambia bo DNA
    Noticia inventa tocante tsunami a spanta hende
    Mensahe di bos tokante tsunami tabata un chansa
    Polis a haña e hóben ku a inventá e menasa riba WhatsApp
    Karta tokante toke de keda no ta bini di gobièrnu
    Video di inundashon a wòrdu grabá na Brazil, no na Kòrsou
    E potrèt aki ta di aña 2017
    E video aki no ta mustra Aruba
    Imágen ku ta sirkulá ta trahá ku inteligensia artifisial
    Kantante no a muri, kontrali na loke ta bisa riba Facebook
    Konofló no ta kura dengue
    Vakuna no ta kousa kanser
    Minister nunka a bisa e palabranan ei
    Mensahe falsu ta sirkulá riba nòmber di banko
    Informacion falso ta circula tocante cierre di scol
    Estafadornan ta usa nòmber di gobièrnu pa gaña hende
    Meteo ta pidi pa ignorá mensahe tokante orkan
    Supuesto komunikado di dia liber ta un montahe
    Broma riba rednan social a causa panico
    Gobierno no ta regala placa manera e mensahe ta bisa

# Ordinary news, much of it with the vocabulary of debunks.
news:
  en: |
    Police identify man killed in Spanish Town crash
    Police seek help to find missing teen
    Police warn motorists of road closures
    Police say murders are down 12 per cent
    Woman admits stealing from employer
    Man fined for illegal dumping
    Teen charged over school stabbing
    Gunman caught on camera robbing pharmacy
    Student expelled after fight
    Mother pleads for help for sick baby
    Pastor opens shelter for homeless men
    Radio host wins regional award
    Newspaper marks its centenary
    Government launches new website for passports
    Text alerts to warn farmers of drought
    Public urged to prepare for hurricane season
    Parents told to register children by Friday
    Customers to get refunds after billing error
    Residents evacuated as river bursts its banks
    Residents fear more landslides
    Scientists discover new frog species in Dominica
    Scientists track Sahara dust plume
    Geologists monitor Kick 'em Jenny
    Doctors perform island's first kidney transplant
    Ministry says flu cases are rising
    Ministry issues new school calendar
    Minister says hospital will open in June
    Minister defends budget in Senate
    Mayor calls for more police patrols
    'We are ready,' says coach ahead of final
    'A dream come true': nurse wins scholarship
    'Enough is enough,' say taxi drivers
    Rihanna opens childcare centre in St Michael
    Usain Bolt honoured with statue
    Reggae star announces world tour
    US embassy extends visa interview hours
    WHO praises region's measles campaign
    Barbados signs air deal with Ghana
    Guyana's oil output tops 600,000 barrels a day
    Trinidad and Tobago to host Caricom summit
    Jamaica's inflation slows to 5 per cent
    Bahamas welcomes millionth visitor
    Belize expands marine reserve
    Grenada's nutmeg exports recover
    Haiti gang violence displaces thousands
    Cuba's grid fails again
    St Vincent rebuilds homes after eruption
    Resort to hire 300 workers
    Supermarket chain opens tenth store
    Corned beef recalled over contamination
    Water company to replace old mains
    Dam levels fall as dry season bites
    Small plane makes emergency landing
    Fire destroys three homes in Sophia
    Firefighters get new trucks
    Lifeguards return to popular beach
    Shark bites swimmer off Tobago
    Whale washes up on north coast
    Flooding closes main road in Castries
    Storm damage put at $30 million
    Exam results show gains in maths
    Poll puts ruling party ahead
    Observers say election was peaceful
    New ID card rollout starts in May
    Court frees man after ten years on remand
    Bank reports higher profit
    Film shot in Jamaica wins festival prize
    Children's choir video draws a million views
    Social media campaign raises funds for burn victim
    App lets commuters track buses
    Five things to do this weekend
    What you need to know about the new tax
    How a village saved its mangroves
    Garlic and onion prices fall at market
    Bush tea maker wins export deal
    Dengue cases fall for third week
    Covid restrictions lifted
    Masks no longer required in schools
    Vaccines arrive from India
    Fishermen not happy with new fees
    Teachers reject pay offer
    Talks end without agreement
    Athlete fails to qualify for final
    Striker ruled out with knee injury
    Cricket board names new coach
    Netball team unbeaten in regional tournament
    Steel band retains Panorama title
    Crop Over ends with Grand Kadooment
    Lighthouse restored by volunteers
    Beach clean-up collects two tonnes of plastic
    Bakery trains young apprentices
    Post office gets new sorting machine
    Harbour gets new crane
    Bus fares rise in January
    Hospital ward closed for repairs
    Prisoner recaptured after escape
    Nurses leave for jobs in Britain
    Coffee farmers get new seedlings
    Rain delays start of road works
    Pupils plant fruit trees at primary school
    Man held with fake passport at airport
    Customs seizes counterfeit sneakers worth $2 million
    Clerk jailed for forging cheques
    Lottery scammer extradited to the United States
    Businessman charged with fraud over land sale
    False alarm: airport reopens after smoke detector fault
    False start costs sprinter place in final
    No new cases reported today
    No injuries as bus overturns in St Ann
    No water in parts of Kingston on Tuesday
    No bail for murder accused
    No deal yet in teachers' pay talks
    No. 1 seed wins again
    Senator will not seek re-election
    Captain won't play in second Test
    Nurses still not paid for overtime
    Farmers cannot get fertiliser as prices soar
    Residents say they have not had water for weeks
    Body found in cane field not yet identified
    We will not back down, says union leader
    Don't drink and drive this Carnival, police urge
    Tsunami drill set for Thursday
    Tsunami advisory lifted after strong quake
    Magnitude 5.1 earthquake felt in Antigua
    Hurricane warning issued for Barbados
    Tropical storm expected to strengthen by Friday
    Met Office warns of flash floods
    Volcano alert level lowered to green
    Schools closed in Portland after heavy rain
    Schools reopen on Monday
    Curfew imposed in sections of St Catherine
    Bridge reopens after repairs
    Port to close for two days of dredging
    Ferry service resumes between the islands
    WhatsApp outage hits users across the region
    Bank launches WhatsApp service for customers
    Facebook to train small business owners
    Soca star's new video tops the charts
    Photo exhibition celebrates independence
    Police release footage of jewellery store robbery
    Video: Crowds line the streets for J'ouvert
    In pictures: Carnival Tuesday
    Teen wins regional spelling bee
    Police trace stolen car to garage in Arima
    Outbreak traced to wedding reception
    Oil spill traced to abandoned barge
    Fire at market blamed on faulty wiring
    Police probe shooting in Laventille
    Two arrested after chase on highway
    Missing girl found safe
    Fishermen found alive after six days at sea
    Veteran calypsonian dies at 82
    Health minister resigns
    Prime minister's Christmas message calls for unity
    Governor sends letter of condolence
    Health ministry confirms 12 dengue cases
    Doctors urge parents to vaccinate children
    Vaccination drive moves to rural clinics
    Fogging to begin in Georgetown next week
    Study links sugary drinks to diabetes in teens
    New cancer centre opens in Nassau
    Boil water notice issued for three villages
    Central bank holds interest rate
    Fuel prices go up at midnight
    Government gives $500 grant to flood victims
    Pensioners to get increase in April
    Insurance claims top $40 million after storm
    Road crash claims two lives
    Court dismisses appeal by former minister
    Opposition rejects budget
    Opposition slams rise in bus fares
    Union warns of strike at the port
    Tourist arrivals hit record high
    Cruise ship makes first call at St Kitts
    Airline adds flights to Miami
    Windies beat England by five wickets
    Reggae Boyz name squad for qualifier
    Sargassum piles up on east coast beaches
    Turtle nesting season begins
    Farmers report bumper mango crop
    Solar farm to power 3,000 homes
    Students get free tablets
    Library extends opening hours
    Village celebrates its oldest resident
    Comedian brings new show to Bridgetown
    Artificial intelligence course launched at university
    Power restored to most customers
    Parliament passes cybercrime bill
    Election date announced
    Tap water is safe to drink again after repairs
    Coast guard rescues five from sinking boat
    Market vendors move into new building
    Church marks 150 years
    Youth choir heads to festival in Cuba
    Council repairs potholes on main road
  es: |
    Arrestan a falso médico en Santiago
    Ocupan billetes falsos en el aeropuerto
    Acusan a contable de fraude millonario
    No habrá agua el martes en varios sectores
    Senador no buscará la reelección
    No se reportan heridos tras el sismo
    Simulacro de tsunami será el jueves
    Emiten aviso de huracán para la costa sur
    Policía divulga video de asalto a joyería
    WhatsApp sufre caída en todo el país
    Salud Pública confirma 12 casos de dengue
    Abinader inaugura hospital en La Vega
    Díaz-Canel recibe al canciller de México
    Petro anuncia nuevo ministro de Hacienda en Colombia
    Maduro se reúne con empresarios en Caracas
    Congreso de Colombia aprueba la reforma pensional
    Uribe declara ante la Corte Suprema
    Alcaldía de Bogotá abre nueva línea de buses
    Llegan 500 mil vacunas de Pfizer al país
    Comienza vacunación contra el covid en las escuelas
    Unión Eléctrica prevé déficit en horario pico
    Licey vence a las Águilas en el noveno
    Agricultores de Constanza esperan buena cosecha
    Reabren el puente tras reparaciones
  fr: |
    Un homme interpellé avec un faux passeport à l'aéroport
    Un comptable condamné pour escroquerie
    Pas d'eau mardi dans plusieurs quartiers du Gosier
    Le maire ne sera pas candidat aux municipales
    Les bus ne circuleront pas lundi
    Aucun blessé dans l'incendie d'un entrepôt
    Un exercice tsunami prévu jeudi en Martinique
    La Guadeloupe placée en vigilance orange
    Un séisme de magnitude 5 ressenti à Marie-Galante
    Dengue : douze nouveaux cas en une semaine
    Covid-19 : la campagne de vaccination reprend
    Un nouveau centre de vaccination ouvre à Cayenne
    Sargasses : les plages du Robert nettoyées
    Chlordécone : les planteurs reçus à la préfecture
    Le prix des carburants augmente au 1er mars
    Grève au CHU : les négociations reprennent
    Macron attendu aux Antilles en septembre
    Le gouvernement présente son budget pour l'outre-mer
    L'Assemblée adopte la loi contre la vie chère
    Haïti : le Premier ministre nomme un nouveau chef de la police
    Trois morts dans une attaque armée à Port-au-Prince
    La gourde se stabilise face au dollar
    Rentrée scolaire : 40 000 élèves attendus
    Le Tour de Martinique s'élance de Fort-de-France
    Victoire des Grenadiers face au Honduras
    En images : le carnaval de Pointe-à-Pitre
    Vidéo. Une baleine observée au large de Bouillante
    Une exposition de photos retrace l'histoire du bourg
    Le pont de la Gabarre rouvre à la circulation
    Un motard grièvement blessé sur la RN1
    Ariane 6 décolle de Kourou
    La récolte de canne démarre avec du retard
    Des pêcheurs retrouvés sains et saufs
    Décès du chanteur à l'âge de 82 ans
    La médiathèque élargit ses horaires
    Air Caraïbes ouvre une ligne vers Saint-Domingue
    Les tortues marines de retour sur les plages
    Le marché couvert accueille de nouveaux producteurs
    Coupure d'électricité à Saint-Laurent-du-Maroni
    La police saisit 200 kilos de cocaïne
    L'OMS recommande un nouveau vaccin contre le paludisme
    Ukraine : nouvelles frappes sur Kiev
    Le président sénégalais en visite à Paris
    Cette association aide les aînés à rester chez eux
    Ces jeunes qui reviennent travailler au pays
    Le conseil municipal vote la rénovation de l'école
  nl: |
    Man aangehouden met vals paspoort
    Dinsdag geen water in delen van Paramaribo
    Minister is niet herkiesbaar
    Geen gewonden bij brand in loods
    Politie geeft beelden van overval vrij
    Twaalf nieuwe gevallen van dengue op Curaçao
  ht: |
    Lapolis arete yon nonm ak yon fo paspò
    Pa gen kouran nan plizyè katye Dèlma
    Pwofesè yo poko touche depi twa mwa
    Senatè a pa p kandida ankò
    Ministè sante konfime douz ka kolera
    Kanpay vaksinasyon an kòmanse lendi
    Lekòl yo louvri nan tout peyi a
    Gwo lapli lakòz inondasyon Okap
    Yon tranblemanntè souke Jeremi
    Pri gaz la monte ankò
    Premye minis la enstale nouvo chèf polis la
    Bandi touye twa moun Kwadèboukè
    Grenadye yo bat Ondiras de a zewo
    Peyizan Latibonit yo fè bon rekòt diri
    Yon nouvo mache louvri nan Jakmèl
    Meri a ap repare wout prensipal la
    Chantè a soti yon nouvo videyo
    Pwoteksyon sivil mande moun pare pou siklòn nan
    Lopital la resevwa nouvo materyèl
    Elèv yo plante mil pye bwa
  pap: |
    Polis a detené hòmber ku pasport falsu
    No tin awa djamars den algun bario
    Minister no ta bai riba lista mas
    Ningun herido den kandela na Otrobanda
    GGD ta konfirmá diesdos kaso di dengue
    Kampaña di vakunashon ta kuminsá djaluna
    Scolnan ta habri bek dialuna
    Awaseru a kousa inundashon na Punda
    Prijs di gasolin ta subi atrobe
    Parlamento a aprobá presupuesto
    Turismo na Aruba a crece cu dies porciento
    Meteo ta spièrta pa laman brutu
    Kantante a saka un video nobo
    Hospital a risibí aparato nobo
    Piskadónan di Boneiru ta haña waf nobo
    Gobièrnu ta drecha kaminda na Bandabou
    Accidente di trafico na Noord a laga dos herido
    Alumnonan a planta shen palu

# A hoax, as it circulates.
claim:
  en: |
    Schools across Jamaica will be closed for three months
    Guyana is closing its borders tomorrow
    All supermarkets in Trinidad will shut at noon
    The university has cancelled the whole term
    Grenada's airport has been sold to China
    Cruise ships are dumping sewage off St Lucia
    Buses will be free from January
    Clinics will charge pensioners $200 a visit
    The Barbados dollar will be devalued next week
    Old banknotes become worthless on Friday
    The election has been postponed
    A lockdown begins at midnight
    The governor has died
    The reggae singer was shot in Miami
    The finance minister fled the country
    The police chief was arrested
    The ferry caught fire off Tobago
    A plane crashed in Antigua
    The hotel collapsed in the earthquake
    The dam has burst
    Nassau's water is contaminated with cholera
    Local chicken is injected with hormones
    Covid vaccines make women infertile
    Childhood vaccines cause autism
    Masks cause lung infections
    Phone masts spread dengue
    Rum kills the cholera germ
    Drinking salt water prevents covid
    Soursop leaves cure cancer in a month
    Lime juice and baking soda stop the virus
    Papaya leaf juice cures dengue overnight
    Coconut oil protects against Zika
    Onions in socks draw out fever
    Bleach is safe to drink and cures malaria
    A magnitude 9 earthquake will strike on Sunday
    A category six hurricane is heading for Dominica
    A giant wave will cover Haiti's north coast
    Ebola has reached Jamaica
    Belize will run out of fuel in two days
    Flour is being rationed
    A new tax applies to every mobile phone call
    Every citizen gets a $1,000 grant by clicking a link
    Digicel is giving away free data for a year
    Murders tripled last year
    Five hundred people died after vaccination
    The minister earns a million dollars a month
    Video shows storm surge destroying Nassau
    Video shows a riot in Bridgetown this week
    Footage shows a landslide in Ponce
    Photo shows the minister in handcuffs
    Picture shows a crocodile in a Portmore street
    This video shows La Soufrière erupting today
    A mermaid was filmed off Tobago
    Snow fell in the Blue Mountains
    Children are being kidnapped by men in a white van
    Sweets laced with drugs are handed out at schools
    Fogging chemicals are poisoning children
    Sahara dust carries a new virus
    The United States has dropped visas for Jamaicans
    Canada is offering 10,000 free work permits
    WhatsApp will start charging on Saturday
    Rihanna donated $100 million to the hospital
    The prime minister said teachers are lazy
    The opposition leader holds a foreign passport
    Ballots were found dumped in a river
    Carnival has been cancelled
    Exams have been scrapped this year
    Pensions will be cut by half
    Beaches will charge an entry fee
    Vaccination is now compulsory for all workers
    The hospital is hiding dozens of deaths
    Sargassum causes cancer
    The island is sinking a metre a year
    Electricity will be off islandwide for a week
    Garlic cures dengue in two days
    Schools will close on Monday
    The port will be shut for a month
    A tsunami will hit the island tonight
    The bridge has collapsed
    Tap water is poisoned
    The government is giving every household $500
    The prime minister has resigned
    Bush tea cures diabetes
    The vaccine contains a microchip
    A curfew starts at 8 pm today
    Video shows a shark on the highway in Kingston
    Photo shows the airport under water
    The ferry sank with 200 people on board
    Banks will freeze all savings on Friday
    Plastic rice is being sold in supermarkets
    The singer died in a car crash
    Mosquitoes spread HIV
    The volcano is about to erupt
    Fuel will run out this weekend
  es: |
    Suspenden las clases por tres meses en todo el país
    El aeropuerto de Punta Cana cerrará mañana
    Los bancos congelarán los ahorros
    El ferry de Vieques se hundió
    La guanábana cura el cáncer
    Las vacunas causan infertilidad
    Un terremoto destruirá Santo Domingo el domingo
    El gobierno regala bonos por WhatsApp
    Murió el merenguero en un accidente
    El ajo cura el dengue
    El puerto cerrará durante un mes
    Habrá toque de queda desde el lunes
    El agua del grifo está envenenada
  fr: |
    Les écoles fermeront pendant trois mois
    L'eau du robinet est empoisonnée
    Le corossol guérit le cancer
    Le préfet a démissionné
    Les plages deviendront payantes
    L'ail guérit la dengue
    Le port sera fermé pendant un mois
    Un tsunami va frapper la Guadeloupe ce soir
  nl: |
    Knoflook geneest dengue
    De scholen gaan maandag dicht
    Het drinkwater is vergiftigd
    De regering geeft elk gezin 500 dollar
    De president is afgetreden
    Vaccins veroorzaken onvruchtbaarheid
    Video toont een haai in de straten van Paramaribo
    De brug is ingestort
    Vanaf vrijdag geldt een avondklok
    Banken bevriezen alle spaargeld
  ht: |
    Lay geri kolera
    Lekòl yo ap fèmen lendi
    Dlo tiyo a anpwazonnen
    Leta ap bay chak fanmi mil goud
    Premye minis la demisyone
    Vaksen an bay maladi sida
    Yon tsunami ap frape Okap aswè a
    Chantè a mouri nan yon aksidan
    Pon an tonbe
    Videyo a montre yon reken nan lari Jakmèl
  pap: |
    Konofló ta kura dengue
    Skolnan ta sera djaluna
    Awa di kranchi ta venená
    Gobièrnu ta duna tur famia 500 florin
    Promé minister a baha
    Vakuna ta kousa kanser
    Un tsunami ta yega Kòrsou awe nochi
    Kantante a muri den aksidente
    Brug a kai
    Video ta mustra un tribon den kaya na Aruba

# A correction that only states the facts. It can be a fact-check's headline or ordinary news, but is seldom a hoax.
correction:
  en: |
    Schools across Jamaica will stay open on Friday
    Guyana's borders remain open to travellers
    Supermarkets in Trinidad are keeping their usual hours
    The university is holding classes as normal this term
    Grenada's airport stays open during the works
    Cruise ships are still calling at St Lucia
    Buses will keep running over the holiday
    Clinics remain free for pensioners
    The Barbados dollar stays at two to one
    Old banknotes are still legal tender
    The election date is unchanged
    The curfew ended in 2022 and remains lifted
    The governor is alive and back at her desk
    The reggae singer is recovering at home and is fine
    The finance minister keeps his job
    The police chief is still at his post
    The ferry docked safely in Tobago
    The plane landed safely in Antigua
    The hotel is standing and open to guests
    The sea wall held during the storm
    Nassau's water passed every safety test
    Local chicken is safe to eat
    Covid vaccines are safe and effective
    Childhood vaccines protect against measles, and autism is unrelated
    Masks are safe to wear for hours
    Mosquitoes, rather than phone masts, spread dengue
    Only antibiotics and rehydration treat cholera
    Garlic is useless against dengue
    Bush tea is ineffective against diabetes
    Lime juice fails to stop the virus
    Papaya leaf remedy lacks scientific support
    Earthquakes are impossible to predict
    The storm will pass well north of Dominica
    The tsunami risk to Haiti is unchanged
    Jamaica is free of Ebola
    Fuel stocks in Belize are sufficient for two months
    There is plenty of flour in the country
    The tax applies only to imported cars
    The grant is for registered farmers only
    Crime actually fell last year
    The real figure is 12 deaths, far below 500
    The minister earns a tenth of the sum in the post
    Video of Nassau storm surge was filmed in Florida
    Clip of burning market was recorded in Nigeria
    Footage of Bridgetown riot was shot in London in 2011
    Video of Ponce landslide comes from Japan
    Flood video was filmed in Indonesia
    Protest photo was taken in 2015
    Picture of Havana blackout was taken in Caracas
    Image of giant wave was digitally created
    Photo of the minister in handcuffs was edited
    Shark photo is a montage
    Video shows a drill, rather than a real attack
    Video actually shows a film set
    The crowd in this picture was at a football match
    This eruption video is from Guatemala
    This quote comes from a satirical site
    This recording is years old
    The man in the video is an actor
    The letter is a forgery
    The giveaway is a scam
    The miracle cure is a fraud
    The curfew message is fake
    The story of the sunken ferry is invented
    The stadium roof is holding
    The road to the airport is passable
    Water in the capital meets all standards
    The president is at work
    Classes continue as scheduled
    Banks are operating normally
    The currency keeps its peg
    Eggs on sale are safe to eat
    The missing boy is at home with his family
    Visitors still need a visa
    Vaccination remains voluntary
    The cathedral survived the quake
    The harbour stays open all month
    All passengers arrived safely
    The old bridge is still up and carrying traffic
    The market is open
    Schools remain open
    The port is operating as usual
    The ferry is still running
    The airport is open and flights are on schedule
    Tap water is safe to drink
    The vaccine is safe for pregnant women
    The singer is alive and well
    The prime minister is still in office
    The dam is intact
    The highway bridge is sound, engineers confirm
    Exams will go ahead as planned
    Carnival is going ahead
    Pensions will be paid on time
    Bank deposits are secure
    Fuel supplies are normal
    The hospital continues to admit patients
    Bus fares stay the same
    The volcano remains quiet
    Rice sold in supermarkets is real rice
    Beaches are still free for everyone
    The lighthouse is still standing
    The minister is in good health
    Dengue needs a doctor, whatever garlic fans say
    Shops are open as normal in Bridgetown
  es: |
    Las clases continúan la próxima semana en todo el país
    El aeropuerto de Punta Cana permanece abierto
    Los bancos mantienen su horario habitual
    Los billetes viejos siguen siendo válidos
    El ferry llegó a salvo a Vieques
    El ajo es inútil contra el dengue
    Hay combustible suficiente para dos meses
    El video de la inundación fue grabado en México
    La foto del apagón fue tomada en 2017
    La imagen de la ola gigante fue creada digitalmente
    El hombre del video es un actor
    El sorteo es una estafa
    Las escuelas siguen abiertas
    El puerto opera con normalidad
    El agua del grifo es potable
    La vacuna es segura
    El cantante está vivo
    El puente sigue en pie
    Las pensiones se pagarán como siempre
    El presidente continúa en su cargo
  fr: |
    L'aéroport reste ouvert la semaine prochaine
    Le ferry est arrivé à bon port
    L'ail est inefficace contre la dengue
    La vidéo de l'inondation a été filmée au Mexique
    La photo de la manifestation remonte à 2015
    Les stocks de carburant sont suffisants
    Les écoles restent ouvertes
    Le port fonctionne normalement
    L'eau du robinet est bien potable
    Le chanteur est bien vivant
    Le pont est toujours debout
    Le carnaval est maintenu
  nl: |
    De luchthaven blijft volgende week open
    De video van de brand is in Nigeria opgenomen
    Er is voldoende brandstof
    De scholen blijven gewoon open
    De haven werkt normaal
    Het drinkwater is veilig
    De zanger leeft nog
    De brug staat er nog steeds
  ht: |
    Lekòl yo rete louvri
    Pò a ap fonksyone nòmal
    Chantè a vivan toujou
    Pon an toujou kanpe
  pap: |
    Skolnan ta keda habrí
    Haf ta funshoná normal
    Kantante ta na bida ainda
    Awa di kranchi ta sigur pa bebe

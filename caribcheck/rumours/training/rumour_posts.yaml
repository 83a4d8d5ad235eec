# Model-written and model-labelled rumours and posts: stance training data in the region's languages. None is real.
# `claim` and `opposite` hold the rumour and its negation in each language. `others` are different rumours on its topic.
# The templates in rumour_frames.yaml generate more posts from all three.
- claim: {en: Drinking garlic tea cures dengue, es: El té de ajo cura el dengue, ht: Te lay geri deng}
  opposite: {en: Garlic tea does not cure dengue, es: El té de ajo no cura el dengue, ht: Te lay pa geri deng}
  others: {en: [Papaya leaf juice cures dengue, Dengue cases have doubled since June, Garlic prices are going up], es: [El dengue se contagia por la saliva, El limón con miel cura el dengue], ht: [Moustik bay deng]}
  believe:
    - My aunt had dengue bad and three cups of garlic tea had her back on her feet
    - No need for hospital, just boil some garlic and the dengue gone in two days
    - Mi abuela se curó del dengue con puro té de ajo, háganlo
    - L'infusion d'ail guérit la dengue, ma voisine l'a essayée
  deny:
    - Garlic will do nothing for dengue. See a doctor, people
    - Nurse here. That garlic tea dengue remedy is going to get somebody killed
    - Ningún té, ni de ajo ni de nada, cura el dengue
    - Knoflookthee helpt niet tegen dengue
  question:
    - does garlic tea really work for dengue
    - Has anybody actually tried the garlic thing for dengue? Did it help?
  neutral:
    - On the morning show tomorrow, a doctor takes your calls on garlic tea and dengue
  unrelated:
    - Fogging for dengue starts in our area on Tuesday
    - Garlic bread and a cup of tea, perfect evening
    - El ministerio reporta 40 nuevos casos de dengue
- claim: {en: Jamaica is closing its borders on Friday, es: Jamaica cerrará sus fronteras el viernes, jam: Jamaica a go lock di border dem Friday}
  opposite: {en: Jamaica is not closing its borders on Friday, es: Jamaica no cerrará sus fronteras el viernes, jam: Jamaica nah go lock di border dem Friday}
  others: {en: [Barbados is closing its borders on Friday, Jamaica is closing its schools on Friday, Jamaica will raise bus fares], es: [Cuba cerrará sus fronteras el viernes], jam: [Di bank dem a go lock early Friday]}
  believe:
    - Book your flight now, Jamaica shutting the borders Friday and nobody getting in after that
    - So Jamaica borders close Friday and I'm stuck in Miami. Great
    - La Jamaïque ferme ses frontières vendredi
  deny:
    - Jamaica's borders remain open, the Prime Minister's office says
    - There are no plans to close the borders, Jamaican officials said today
    - Las fronteras de Jamaica siguen abiertas
  question:
    - Wait, Jamaica closing the border? I fly Saturday
    - Where did you see that Jamaica is closing borders? Link?
  neutral:
    - We have asked the Jamaican government about the border closure message and will update you
  unrelated:
    - Trinidad borders closed from Friday midnight
    - Landed in Jamaica on Friday, the weather is lovely
    - Jamaica closed the match with a late goal
- claim: {en: The COVID vaccine makes women infertile, fr: Le vaccin contre le Covid rend les femmes stériles, nl: Het coronavaccin maakt vrouwen onvruchtbaar}
  opposite: {en: The COVID vaccine does not make women infertile, fr: Le vaccin contre le Covid ne rend pas les femmes stériles, nl: Het coronavaccin maakt vrouwen niet onvruchtbaar}
  others: {en: [The COVID vaccine contains a microchip, The COVID vaccine causes heart attacks, Women can get the COVID vaccine at the clinic today], fr: [Le vaccin contre le Covid modifie l'ADN], nl: [Het coronavaccin maakt je magnetisch]}
  believe:
    - Ladies don't take that covid jab, it will leave you infertile
    - Not letting my daughter near the vaccine. It sterilises girls and they know it
    - La vacuna del covid deja estériles a las mujeres, no se la pongan
    - Vaksen kovid la fè fanm vin esteril
  deny:
    - Got both covid shots and I'm six months pregnant. So much for infertility
    - Studies of thousands of women found no effect of the vaccine on fertility
    - Aucune étude ne montre que le vaccin rend stérile
  question:
    - I want kids one day. Can the covid vaccine affect my fertility?
    - ¿La vacuna causa infertilidad o no?
  neutral:
    - One in four women in our survey had heard that the vaccine causes infertility
  unrelated:
    - Got my second covid vaccine today, arm is sore
    - New fertility clinic opens for women in the capital
- claim: {en: The tap water in Curaçao is contaminated, pap: E awa di kranchi na Kòrsou ta kontaminá, nl: Het kraanwater op Curaçao is vervuild}
  opposite: {en: The tap water in Curaçao is not contaminated, pap: E awa di kranchi na Kòrsou no ta kontaminá, nl: Het kraanwater op Curaçao is niet vervuild}
  others: {en: [The tap water in Aruba is contaminated, Water bills in Curaçao will double], pap: [E awa di kranchi na Boneiru ta kontaminá, Preis di awa na Kòrsou ta subi], nl: [Het kraanwater op Curaçao wordt morgen afgesloten]}
  believe:
    - Do not drink from the tap in Curaçao, the water is poisoned!!
    - No bebe awa di kranchi, e ta kontaminá
    - Drink geen kraanwater, het is besmet. Mijn buurman is al ziek
  deny:
    - Curaçao's tap water is safe to drink, tests show
    - Het waterbedrijf zegt dat het kraanwater gewoon schoon is
    - No tin nada robes ku e awa di kranchi
  question:
    - Kan ik het kraanwater op Curaçao nog drinken of is het echt vervuild?
  neutral:
    - Samples of Curaçao tap water have gone to the lab after the contamination messages. Results on Monday
  unrelated:
    - The water at the beach in Curaçao is so blue
    - Awa ta yobe duru na Kòrsou awe
- claim: {en: A tsunami will hit Puerto Rico tonight, es: Un tsunami golpeará Puerto Rico esta noche}
  opposite: {en: No tsunami will hit Puerto Rico tonight, es: Ningún tsunami golpeará Puerto Rico esta noche}
  others: {en: [A tsunami will hit Martinique tonight, A blackout will hit Puerto Rico tonight], es: [Un huracán golpeará Puerto Rico esta semana, Un tsunami golpeó Japón en 2011]}
  believe:
    - Viene un tsunami, salgan de la costa ya! No esperen
    - Nos vamos pa la montaña, esta noche entra el tsunami a Puerto Rico
    - Get to high ground PR, tsunami coming tonight
  deny:
    - NO hay aviso de tsunami para Puerto Rico. Mantengan la calma
    - La Red Sísmica descarta un tsunami esta noche
    - There is no tsunami threat to Puerto Rico
    - Nadie puede predecir un tsunami. Ese audio lo grabó un gracioso
  question:
    - Oigan qué es eso de un tsunami esta noche?
  neutral:
    - El audio sobre un tsunami en Puerto Rico es lo más compartido del día
  unrelated:
    - Esta noche hay concierto en San Juan, Puerto Rico
    - Un tsunami de turistas llegó a Punta Cana
- claim: {en: The Prime Minister of Barbados has resigned, fr: La Première ministre de la Barbade a démissionné}
  opposite: {en: The Prime Minister of Barbados has not resigned, fr: La Première ministre de la Barbade n'a pas démissionné}
  others: {en: [The Prime Minister of Grenada has resigned, The Prime Minister of Barbados is in hospital, The police chief of Barbados has resigned], fr: [Le Premier ministre de Sainte-Lucie a démissionné]}
  believe:
    - Barbados PM steps down. Never thought I would see the day
    - Well the Prime Minister quit. Elections soon I guess
  deny:
    - The Prime Minister is still in office and chaired Cabinet this morning, whatever that resignation letter says
    - Barbados PM laughs off resignation talk
    - "Resigned? No. The Prime Minister of Barbados is going nowhere"
  question:
    - Did the Barbados prime minister resign or what
    - Seeing posts that the PM resigned but nothing on the news. What's going on?
  neutral:
    - No word from the Prime Minister's office on the resignation reports
  unrelated:
    - Prime Minister opens new school in Barbados
    - I resigned from my job today and I feel free
- claim: {en: Cholera is spreading in Port-au-Prince, ht: Kolera ap gaye nan Pòtoprens, fr: Le choléra se propage à Port-au-Prince}
  opposite: {en: Cholera is not spreading in Port-au-Prince, ht: Kolera pa gaye nan Pòtoprens, fr: Le choléra ne se propage pas à Port-au-Prince}
  others: {en: [Cholera is spreading in Santo Domingo, Gangs are spreading in Port-au-Prince], ht: [Pa gen gaz nan Pòtoprens, Lafyèv tifoyid ap gaye nan Pòtoprens], fr: [Un incendie se propage à Port-au-Prince]}
  believe:
    - Kolera tounen nan Pòtoprens, bouyi dlo nou
    - Gen anpil moun ki pran kolera nan kapital la deja
    - Le choléra est de retour à Port-au-Prince, lavez-vous les mains
  deny:
    - Ministè a di pa gen okenn ka kolera nan Pòtoprens
    - Aucun cas de choléra à Port-au-Prince, selon le ministère
  question:
    - Gen kolera Pòtoprens vre?
  neutral:
    - Minis lan pral pale demen sou koze kolera nan Pòtoprens lan
  unrelated:
    - Gen gwo blokis nan Pòtoprens maten an
    - Mwen renmen diri ak pwa
- claim: {en: 5G towers spread the coronavirus, nl: 5G-masten verspreiden het coronavirus, es: Las antenas 5G propagan el coronavirus}
  opposite: {en: 5G towers do not spread the coronavirus, nl: 5G-masten verspreiden het coronavirus niet, es: Las antenas 5G no propagan el coronavirus}
  others: {en: [Mosquitoes spread the coronavirus, 5G towers kill birds], nl: [Huisdieren verspreiden het coronavirus], es: [Los billetes propagan el coronavirus]}
  believe:
    - Funny how covid showed up right where they switched on 5G. Not a coincidence
    - It's not a bat, it's the 5G. That is what is giving people corona
  deny:
    - Viruses cannot travel on radio waves. 5G has nothing to do with covid
    - Imagine being dumb enough to think 5G gives you coronavirus
    - We have covid and we don't even have 5G yet. Think
    - Les antennes 5G ne transmettent pas le coronavirus
  question:
    - Is there any link between 5G and covid?
  neutral:
    - Writing my thesis on how the 5G coronavirus story travelled
  unrelated:
    - New 5G towers going up along the highway, faster internet at last
    - Wash your hands to stop the spread of coronavirus
- claim: {en: The government of Guyana is giving every adult $100000, es: El gobierno de Guyana dará 100000 dólares a cada adulto}
  opposite: {en: The government of Guyana is not giving every adult $100000, es: El gobierno de Guyana no dará 100000 dólares a cada adulto}
  others: {en: [The government of Belize is giving every adult $100000, The government of Guyana is taxing remittances], es: [El gobierno de Guyana subirá el salario de los maestros]}
  believe:
    - Just signed up for my $100,000 from the government. Guyana oil money finally reaching us
    - Every grown person in Guyana getting a 100k cash grant, don't miss out
  deny:
    - That $100,000 grant link is phishing. The Guyana government is not giving out any money
    - Finance ministry says it has announced no $100,000 payout for adults
  question:
    - How do I get the $100,000 the government giving? Is it even real?
  neutral:
    - The whole minibus was arguing about the government $100,000 for adults this morning
  unrelated:
    - Guyana government signs new road contract
    - Won $100000 on a scratch card in my dream
- claim: {en: The volcano in Martinique is about to erupt, fr: Le volcan de la Martinique va entrer en éruption, gcf: Volkan Matinik la kay pété}
  opposite: {en: The volcano in Martinique is not about to erupt, fr: Le volcan de la Martinique ne va pas entrer en éruption, gcf: Volkan Matinik la pa kay pété}
  others: {en: [The volcano in St Vincent is about to erupt], fr: [Le volcan de la Guadeloupe va entrer en éruption, Une grève va bloquer la Martinique], gcf: [Lapli kay tonbé Matinik]}
  believe:
    - Faites vos valises, l'éruption du volcan est imminente en Martinique
    - Mon cousin à l'observatoire dit que le volcan va exploser cette semaine. On ne dort plus
  deny:
    - L'observatoire est formel, aucune éruption n'est attendue en Martinique
    - Non, le volcan n'est pas sur le point d'exploser
  question:
    - C'est quoi cette histoire d'éruption en Martinique ?
  neutral:
    - Ce soir au journal, retour sur les messages annonçant une éruption en Martinique
  unrelated:
    - Superbe randonnée sur le volcan en Martinique ce matin
    - Éruption spectaculaire en Islande
- claim: {en: Schools in Trinidad will be closed next week, es: Las escuelas de Trinidad y Tobago estarán cerradas la próxima semana}
  opposite: {en: Schools in Trinidad will be open next week, es: Las escuelas de Trinidad y Tobago estarán abiertas la próxima semana}
  others: {en: [Schools in Dominica will be closed next week, Banks in Trinidad will be closed next week, Schools in Trinidad will get free laptops], es: [Las playas de Trinidad y Tobago estarán cerradas la próxima semana]}
  believe:
    - No school next week in Trinidad! Kids are thrilled
    - Schools shut all next week so I have no idea who minding these children
  deny:
    - Ministry of Education says classes go on as normal next week, the closure notice did not come from them
    - Schools are NOT closed next week. Send your children
  question:
    - Parents, school closed next week or not??
  neutral:
    - Teachers union meets today about the notice that schools will close
  unrelated:
    - Trinidad schools football final is next week
    - Road closed in Port of Spain next week
- claim: {en: Plastic rice is being sold in the Dominican Republic, es: Están vendiendo arroz de plástico en República Dominicana}
  opposite: {en: Plastic rice is not being sold in the Dominican Republic, es: No están vendiendo arroz de plástico en República Dominicana}
  others: {en: [Plastic rice is being sold in Jamaica, Donkey meat is being sold in the Dominican Republic], es: [El arroz subirá de precio en República Dominicana, Prohibirán las bolsas de plástico en República Dominicana]}
  believe:
    - Compré arroz en el colmado y se derritió como plástico. Nos están envenenando
    - No compren ese arroz, es de plástico
  deny:
    - Analizaron 50 marcas de arroz y ninguna tenía plástico
    - El plástico cuesta más que el arroz, señores. Piensen un poco
  question:
    - Cómo sé si el arroz que compré es de plástico?
  neutral:
    - Pro Consumidor recogió muestras tras el video del arroz plástico
  unrelated:
    - Arroz con habichuelas, lo mejor de República Dominicana
- claim: {en: The singer Marlon Teague has died, es: Murió el cantante Marlon Teague, nl: Zanger Marlon Teague is overleden}
  opposite: {en: The singer Marlon Teague is alive, es: El cantante Marlon Teague está vivo, nl: Zanger Marlon Teague is niet overleden}
  others: {en: [The singer Denise Okoro has died, The singer Marlon Teague has been arrested], es: [Murió el actor Pablo Quiñones], nl: [Zanger Marlon Teague gaat trouwen]}
  believe:
    - RIP Marlon Teague. Your music will never be forgotten
    - Can't believe Teague passed away. No words
    - Descansa en paz Marlon Teague, qué triste su muerte
  deny:
    - Marlon Teague just went live on Instagram, the man is very much alive
    - Every year somebody kills off Marlon Teague. He's not dead
  question:
    - Marlon Teague dead???
    - Please tell me it's not true that Marlon Teague died
  neutral:
    - Marlon Teague death is the top search in the country right now
  unrelated:
    - Marlon Teague's new album is fire
    - My phone died at the concert
- claim: {en: Face masks cause carbon dioxide poisoning, fr: Les masques provoquent une intoxication au CO2, pap: Tapaboka ta kousa venenamentu}
  opposite: {en: Face masks do not cause carbon dioxide poisoning, fr: Les masques ne provoquent pas d'intoxication au CO2, pap: Tapaboka no ta kousa venenamentu}
  others: {en: [Face masks contain worms, Generators cause carbon monoxide poisoning], fr: [Les masques seront obligatoires lundi], pap: [Tapaboka ta kaba na botika]}
  believe:
    - You are breathing your own carbon dioxide in that mask all day. It's poisoning you
    - The doctors say it's a myth but masks do poison you with CO2, I fainted in mine
  deny:
    - Surgeons wear masks for ten hours and none of them get carbon dioxide poisoning
    - "Myth: masks cause CO2 poisoning. Fact: air passes right through"
  question:
    - Could wearing a mask all day give me CO2 poisoning
  neutral:
    - Send us your questions on masks and carbon dioxide for Thursday's panel
  unrelated:
    - Bought a cute face mask at the market
- claim: {en: The banks in Suriname will freeze all accounts, nl: De banken in Suriname gaan alle rekeningen bevriezen}
  opposite: {en: The banks in Suriname will not freeze any accounts, nl: De banken in Suriname gaan geen rekeningen bevriezen}
  others: {en: [The banks in Cuba will freeze all accounts], nl: [De banken in Suriname gaan de rente verhogen, De scholen in Suriname gaan dicht]}
  believe:
    - Haal vandaag nog je geld van de bank, morgen zijn alle rekeningen bevroren
    - Niemand kan straks meer bij zijn geld, de banken blokkeren alle rekeningen
  deny:
    - Er worden geen rekeningen bevroren, zegt de Centrale Bank
    - Van het bevriezen van rekeningen is geen sprake
  question:
    - Gaan de banken echt onze rekeningen bevriezen
  neutral:
    - De bankiersvereniging komt vanmiddag met een verklaring over het bevriezen van rekeningen
  unrelated:
    - Lange rij bij de bank in Paramaribo vandaag
- claim: {en: There is no fuel left in Cuba, es: No queda combustible en Cuba}
  opposite: {en: There is still fuel in Cuba, es: Todavía queda combustible en Cuba}
  others: {en: [There is no fuel left in Haiti, There is no flour left in Cuba], es: [No quedan medicinas en Cuba]}
  believe:
    - Se acabó el combustible en toda Cuba, ni una gota
    - Tres gasolineras y nada. Cuba está sin combustible
    - Cuba has run out of fuel
  deny:
    - Acabo de llenar el tanque en La Habana, sí hay combustible
    - Cuba has enough fuel for months, the energy minister says
  question:
    - De verdad no hay combustible en Cuba?
  neutral:
    - El ministro hablará esta noche sobre la supuesta falta de combustible en Cuba
  unrelated:
    - No queda nadie en la playa, qué linda es Cuba
- claim: {en: Vaccines do not work, es: Las vacunas no funcionan, ht: Vaksen yo pa mache}
  opposite: {en: Vaccines work, es: Las vacunas funcionan, ht: Vaksen yo mache}
  others: {en: [Masks do not work, Vaccines contain mercury], es: [Los semáforos no funcionan], ht: [Telefòn yo pa mache]}
  believe:
    - Took three shots and still got sick. Vaccines don't work, period
    - These vaccines are useless
    - Las vacunas no sirven para nada
  deny:
    - Vaccines work. Ask anyone who remembers polio
    - Tired of hearing that vaccines don't work. They do
    - Les vaccins sont efficaces et sauvent des vies
  question:
    - Do the vaccines even work?
  neutral:
    - Panel tonight on why some people think vaccines don't work
  unrelated:
    - I work at the vaccine centre on Saturdays
- claim: {en: Children cannot catch COVID, fr: Les enfants ne peuvent pas attraper le Covid, pap: Mucha no por haña covid}
  opposite: {en: Children can catch COVID, fr: Les enfants peuvent attraper le Covid, pap: Mucha por haña covid}
  others: {en: [Dogs cannot catch COVID, Children cannot get the flu shot], fr: [Les enfants ne peuvent pas voyager], pap: [Mucha no por bai skol]}
  believe:
    - Kids don't get covid so why close the schools
    - Children are immune to the coronavirus, relax
  deny:
    - My six year old caught covid last week. Children absolutely get it
    - Los niños sí se contagian de covid
  question:
    - So kids can't get covid at all?
  neutral:
    - Researchers will study the belief that children cannot catch covid
  unrelated:
    - Children catching fish down by the pier
- claim: {en: The hospital in Antigua is not accepting patients, es: El hospital de Antigua y Barbuda no acepta pacientes}
  opposite: {en: The hospital in Antigua is accepting patients, es: El hospital de Antigua y Barbuda acepta pacientes}
  others: {en: [The hospital in Montserrat is not accepting patients, The hospital in Antigua is not paying nurses], es: [El hospital de Antigua y Barbuda busca enfermeras]}
  believe:
    - Don't bother going to the hospital, they not taking any patients
    - Antigua hospital turning patients away at the gate. Shameful
  deny:
    - I was admitted this morning. The hospital is taking patients as usual
    - Hospital management rejects the claim that it is turning away patients
  question:
    - Anybody know if the hospital really stop taking patients
  neutral:
    - Health minister to tour the Antigua hospital amid talk that patients are not being accepted
  unrelated:
    - Thank you to the nurses at the hospital in Antigua
- claim: {en: Fake malaria pills are being sold in Belize, es: Venden pastillas falsas contra la malaria en Belice}
  opposite: {en: Fake malaria pills are not being sold in Belize, es: No venden pastillas falsas contra la malaria en Belice}
  others: {en: [Fake banknotes are being passed in Belize, Fake malaria pills are being sold in Guyana], es: [Aumentan los casos de malaria en Belice]}
  believe:
    - Check your malaria tablets, pharmacies in Belize selling fake ones
    - Counterfeit malaria medicine all over Belize City
  deny:
    - Inspectors found no fake malaria pills in any Belize pharmacy
  question:
    - How can I tell if my malaria pills are the fake ones?
  neutral:
    - Pharmacy council reviewing reports of fake malaria pills
  unrelated:
    - Do I need malaria pills for a trip to Belize?
- claim: {en: The army will impose a curfew in the Bahamas, ht: Lame a pral mete kouvrefe nan Bahamas, jam: Soldier dem a go put curfew pon Bahamas}
  opposite: {en: The army will not impose a curfew in the Bahamas, ht: Lame a pa pral mete kouvrefe nan Bahamas, jam: Soldier dem nah go put curfew pon Bahamas}
  others: {en: [The army will impose a curfew in Haiti, The army is recruiting in the Bahamas], ht: [Lame a pral bay manje nan Bahamas], jam: [Storm a go lick Bahamas]}
  believe:
    - Curfew from 8 tonight in Nassau, soldiers on the road. Don't get caught outside
    - Mi cousin inna di army seh curfew a come, stay inna unnu yard
  deny:
    - No curfew has been ordered for the Bahamas
    - Nuh curfew nuh deh, a some idle smaddy mek up dat
  question:
    - What time does this army curfew start, if there is one?
  neutral:
    - Police were asked about the Bahamas curfew voice note and had nothing to say yet
  unrelated:
    - My mother still gives me a curfew at 25
- claim: {en: Aruba will charge tourists a new entry tax, pap: Aruba lo kobra turista un impuesto nobo, nl: Aruba gaat toeristen een nieuwe belasting laten betalen}
  opposite: {en: Aruba will not charge tourists a new entry tax, pap: Aruba no ta bai kobra turista un impuesto nobo, nl: Aruba gaat toeristen geen nieuwe belasting laten betalen}
  others: {en: [Bonaire will charge tourists a new entry tax, Aruba will ban tourists from driving], pap: [Aruba lo habri un hotel nobo], nl: [Aruba verwacht meer toeristen]}
  believe:
    - Another tax on visitors to Aruba. That's us going elsewhere next year
    - Awor turista mester paga impuesto pa drenta Aruba
  deny:
    - Minister a bisa ku no tin ningun impuesto nobo pa turista
    - Called the Aruba tourism office. No new entry tax, someone misread an old article
  question:
    - Ta berdad cu turista tin cu paga un impuesto nobo?
  neutral:
    - Hotel association wants a meeting over reports of an Aruba tourist tax
  unrelated:
    - Hopi turista na Aruba e siman aki
- claim: {en: Drinking bleach cures the coronavirus, es: Beber cloro cura el coronavirus, fr: Boire de l'eau de Javel guérit le coronavirus}
  opposite: {en: Drinking bleach does not cure the coronavirus, es: Beber cloro no cura el coronavirus, fr: Boire de l'eau de Javel ne guérit pas le coronavirus}
  others: {en: [Drinking rum cures the coronavirus, Bleach kills the coronavirus on door handles], es: [El eucalipto cura el coronavirus], fr: [Le soleil tue le coronavirus]}
  believe:
    - A capful of bleach in your water every morning and covid can't touch you
    - Bleach cured my uncle's covid. Doctors hate this
    - Tomen cloro, a mi vecino le quitó el coronavirus
  deny:
    - Please do NOT drink bleach. It will not cure covid, it will kill you
    - Doctors warn that drinking bleach is dangerous and no cure for the coronavirus
    - Beber cloro es veneno, no te quita el covid
    - Bwè klowòks pa geri kowonaviris
  question:
    - Mum asking whether bleach really cures corona, what do I tell her?
    - El cloro sirve contra el coronavirus?
  neutral:
    - Radio call-in today is on the bleach cure for coronavirus
    - Read an article on where the idea that bleach cures covid came from
  unrelated:
    - Supermarket has no bleach left
    - Twelve new coronavirus cases reported today
    - Scientists are still searching for a cure for the coronavirus
    - Le couvre-feu contre le coronavirus est prolongé
- claim: {en: A category 5 hurricane is heading for Saint Lucia, fr: Un ouragan de catégorie 5 se dirige vers Sainte-Lucie}
  opposite: {en: No hurricane is heading for Saint Lucia, fr: Aucun ouragan ne se dirige vers Sainte-Lucie}
  others: {en: [A category 5 hurricane is heading for Dominica, A cruise ship is heading for Saint Lucia], fr: [Un séisme a secoué Sainte-Lucie]}
  believe:
    - Monster hurricane coming straight at St Lucia, board up your windows
    - Cat 5 on the way to Saint Lucia and the shops already empty
  deny:
    - Met office says there is no hurricane anywhere near St. Lucia
    - That hurricane map is from 2017. Saint Lucia is not in any danger
  question:
    - Is a hurricane coming to Saint Lucia or is that an old forecast?
    - un ouragan arrive vraiment sur Sainte-Lucie ?
  neutral:
    - The met office will brief the press at noon about the Saint Lucia hurricane messages
  unrelated:
    - Hurricane season runs from June to November
    - Heading to Saint Lucia for the jazz festival
    - Hurricane makes landfall in Florida as a category 4
- claim: {en: Ebola has been found in Trinidad, es: Detectaron ébola en Trinidad y Tobago, nl: Er is ebola gevonden op Trinidad}
  opposite: {en: Ebola has not been found in Trinidad, es: No detectaron ébola en Trinidad y Tobago, nl: Er is geen ebola gevonden op Trinidad}
  others: {en: [Measles has been found in Trinidad, Oil has been found in Trinidad, Ebola has been found in Uganda], es: [Detectaron zika en Trinidad y Tobago], nl: [Er is ebola gevonden op Aruba]}
  believe:
    - Ebola reach Trinidad. A nurse at the general hospital told my sister
    - First Ebola case in Trinidad and they keeping it quiet
  deny:
    - The patient tested negative. There is no Ebola in Trinidad
    - Health minister rubbishes Trinidad Ebola report
    - Pas d'Ebola à Trinité-et-Tobago, c'était le paludisme
  question:
    - Ebola in Trinidad?! Who has details
  neutral:
    - Reporters are outside the hospital waiting for a statement on the suspected Ebola case
    - Lots of chatter about Ebola in Trinidad on my timeline today
  unrelated:
    - Doubles for breakfast, only in Trinidad
    - Congo declares the end of its Ebola outbreak
- claim: {en: WhatsApp will start charging for messages, es: WhatsApp empezará a cobrar por los mensajes, pap: WhatsApp lo kuminsá kobra pa mensahe}
  opposite: {en: WhatsApp will not charge for messages, es: WhatsApp no cobrará por los mensajes, pap: WhatsApp no ta bai kobra pa mensahe}
  others: {en: [Facebook will start charging for messages, WhatsApp will shut down at midnight, The police can read your WhatsApp messages], es: [WhatsApp dejará de funcionar en teléfonos viejos], pap: [Banko lo kuminsá kobra pa karchi]}
  believe:
    - Send this to ten contacts or WhatsApp will charge you per message from Saturday
    - Ahora toca pagar por cada mensaje de WhatsApp, qué abuso
  deny:
    - WhatsApp is free and it's staying free. That charging message is ten years old
    - WhatsApp ne va pas devenir payant
  question:
    - Are we going to have to pay for WhatsApp messages?
  neutral:
    - Got the one about WhatsApp charging from three different aunties
  unrelated:
    - Message me on WhatsApp for orders
    - My phone is charging, I'll answer messages later
- claim: {en: The President of Haiti has fled the country, ht: Prezidan Ayiti a kouri kite peyi a, fr: Le président d'Haïti a fui le pays}
  opposite: {en: The President of Haiti has not fled the country, ht: Prezidan Ayiti a pa kite peyi a, fr: Le président d'Haïti n'a pas fui le pays}
  others: {en: [The President of Peru has fled the country, The President of Haiti has named a new cabinet], ht: [Prezidan Ayiti a malad], fr: [Le président d'Haïti a augmenté le prix de l'essence]}
  believe:
    - Prezidan an sove kite peyi a yè swa nan yon avyon prive
    - Haiti's president ran away last night. The coward
  deny:
    - Prezidan an pa kite peyi a, li nan palè a
    - Le président n'a pas quitté Haïti, il a parlé à la télévision ce matin
  question:
    - Kote prezidan an? Li kite peyi a vre?
  neutral:
    - Radyo yo ap pale de nouvèl ki di prezidan an kite peyi a
  unrelated:
    - Ayiti se yon bèl peyi
    - Le président du club a démissionné
- claim: {en: Chicken imported from Brazil is infected with bird flu, es: El pollo importado de Brasil tiene gripe aviar, nl: Kip uit Brazilië is besmet met vogelgriep}
  opposite: {en: Chicken imported from Brazil is not infected with bird flu, es: El pollo importado de Brasil no tiene gripe aviar, nl: Kip uit Brazilië is niet besmet met vogelgriep}
  others: {en: [Beef imported from Brazil is rotten, Chicken imported from Brazil is getting cheaper], es: [El pollo está lleno de hormonas], nl: [Eieren worden duurder]}
  believe:
    - Don't buy the Brazilian chicken, it has bird flu
    - Threw out all my chicken. Bird flu in the imported stuff, no thanks
  deny:
    - Every shipment of Brazilian chicken was tested and is free of bird flu
    - El pollo brasileño es seguro, no hay gripe aviar
  question:
    - Is it safe to eat the imported chicken, I'm hearing bird flu
  neutral:
    - Importers to meet the agriculture ministry over bird flu claims about Brazilian chicken
  unrelated:
    - Down with the flu, making chicken soup
    - Brazil won again last night
- claim: {en: Mosquito spraying causes cancer, es: La fumigación contra los mosquitos causa cáncer}
  opposite: {en: Mosquito spraying does not cause cancer, es: La fumigación contra los mosquitos no causa cáncer}
  others: {en: [Mobile phones cause cancer, Mosquito bites cause HIV], es: [El microondas causa cáncer, La fumigación contra los mosquitos empieza el lunes]}
  believe:
    - Close your windows when the mosquito truck passes, that spray gives you cancer
    - Ese veneno que echan para los mosquitos da cáncer y el gobierno lo sabe
  deny:
    - Forty years of studies and no cancer from mosquito spray. Let the trucks do their job
    - La fumigación es segura y no provoca cáncer, aclara Salud
  question:
    - Should I worry about cancer from the mosquito spraying?
  neutral:
    - Town hall on Thursday about mosquito spraying and residents' cancer concerns
  unrelated:
    - The mosquitoes are terrible this year
    - Walk for breast cancer awareness this Sunday
- claim: {en: Pensions will not be paid this month, es: No pagarán las pensiones este mes, nl: De pensioenen worden deze maand niet betaald}
  opposite: {en: Pensions will be paid this month, es: Pagarán las pensiones este mes, nl: De pensioenen worden deze maand betaald}
  others: {en: [Teachers will not be paid this month, Pensions will rise next year], es: [No recogerán la basura este mes], nl: [De huren gaan deze maand omhoog]}
  believe:
    - No pension this month. How are the old people supposed to eat
    - Granny not getting her pension this month, the fund is broke
    - Los jubilados no cobrarán la pensión este mes
  deny:
    - Pensions will be paid on the 25th as always
    - Mijn pensioen is vandaag gewoon betaald
  question:
    - Are they paying pensions this month or not?
  neutral:
    - Opposition tables a question about this month's pension payments
  unrelated:
    - Paid off my car this month

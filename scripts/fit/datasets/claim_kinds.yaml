# Model-written, invented claims of the types and languages that the public sets lack, by kind and language. They are
# training data only: no native speaker has checked them, and many are false. `claim_kind_labels.yaml` defines the
# kinds. A creole line is followed by ` = ` and its English translation.

timeless:
  en: |
    Soursop kills cancer cells
    Cerasee tea cleans the blood
    Papaya leaf juice raises platelets
    Guava leaves stop diarrhoea
    Rum keeps the flu away
    Honey heals burns
    Toothpaste soothes a burn
    Noni juice lowers blood pressure
    Moringa replaces insulin
    Okra water controls blood sugar
    Turmeric shrinks tumours
    Aloe vera cures asthma
    Pineapple causes miscarriage
    Chicken wings cause ovarian cysts
    Sugar makes children hyperactive
    Eggs raise cholesterol
    Carrots improve eyesight
    Cold showers cause pneumonia
    Deodorant causes breast cancer
    Microwaves make food radioactive
    Unripe ackee is poisonous
    Bitter cassava contains cyanide
    Mixing bleach and ammonia releases a toxic gas
    Eating mango and milk together is deadly
    Barracuda can carry ciguatera poison
    Conch is safe to eat raw
    Pufferfish is dangerous to eat even when it is cooked
    Rainwater is safe to drink without treatment
    River water is unsafe to drink unless it is boiled
    Chlorine tablets make water safe
    Washing hands with soap prevents infections
    Antibiotics do not work against viruses
    Antibiotics cure a cold
    Zika is transmitted by sex
    Rat urine spreads leptospirosis
    Flies spread cholera
    Dengue passes from person to person
    You can only catch chikungunya once
    Mosquitoes transmit HIV
    Mosquitoes bite only at night
    Bed nets reduce the risk of malaria
    Covering water drums keeps mosquitoes from breeding
    Burning coconut husks repels sandflies
    Vitamin B keeps mosquitoes away
    Aspirin is dangerous for people with dengue
    The HPV vaccine makes girls infertile
    The measles vaccine is safe and effective
    The flu shot gives you the flu
    Vaccines contain microchips
    Condoms do not protect against HIV
    Breast milk protects babies from infection
    Smoking causes lung cancer
    Ganja cures glaucoma
    Urine relieves a jellyfish sting
    A spoon in the mouth stops a seizure
    Coughing hard stops a heart attack
    Black people cannot get skin cancer
    Bleaching creams damage the kidneys
    An eclipse harms unborn babies
    Opening the windows during a hurricane saves the roof
    A doorway is the safest place in an earthquake
    Animals can sense earthquakes before they happen
    Earthquakes cannot be predicted
    Hot weather causes earthquakes
    The sea draws back before a tsunami
    Hurricanes are steered by the American military
    Hurricanes do not form at the equator
    Hurricanes never strike Trinidad
    Mountains protect Dominica from storms
    Mangroves protect the coast from storm surge
    Lightning never strikes the same place twice
    Generators give off carbon monoxide
    Volcanic ash is good for the skin
    Climate change is a hoax
    Warmer seas make storms stronger
    Sunscreen damages coral reefs
    Parrotfish make the sand on beaches
    Green turtles return to the beach where they hatched
    Humpback whales breed off Samaná every winter
    Flamingos nest on Great Inagua
    Iguanas can swim between islands
    The mongoose was brought to Jamaica to kill rats
    Croaking lizards are venomous
    There are no poisonous snakes in Jamaica
    Bats are blind
    Sharks do not get cancer
    The manchineel tree is poisonous
    Sargassum gives off hydrogen sulphide as it rots
    Blue Mountain Peak is the highest point in Jamaica
    Barbados is made of coral limestone
    Kaieteur Falls is taller than Niagara
    Dominica has a boiling lake
    The Pitons are in Saint Lucia
    Antigua has 365 beaches
    The Bahamas has about 700 islands
    Kingston is the capital of Jamaica
    Guyana is in South America
    Grenada is known for its nutmeg
    Hispaniola is shared by two countries
    The Essequibo is the longest river in Guyana
    Kick 'em Jenny is an underwater volcano north of Grenada
    Montserrat lies on a plate boundary
    The Great Wall of China is visible from space
    The earth is flat
    The moon landing was faked
    Humans use only ten percent of their brains
    Water boils at 100 degrees
    Haiti was the first Black republic
    Jamaica became independent in 1962
    Port Royal sank in the earthquake of 1692
    Hurricane Gilbert hit Jamaica in 1988
    Hurricane Ivan destroyed most homes in Grenada in 2004
    Hurricane Dorian killed 74 people in the Bahamas
    Hurricane Irma was the strongest storm ever to hit Barbuda
    The 2010 earthquake in Haiti was caused by a secret weapon
    UN peacekeepers brought cholera to Haiti
    Trinidad shut its airport in March 2020
    Barbados imposed a curfew in 2021
    The United States invaded Grenada in 1983
    The steelpan was invented in Trinidad
    Alexander Hamilton was born in Nevis
    Rihanna was born in Barbados
    Marcus Garvey never visited Africa
    Bob Marley was poisoned by the CIA
    Usain Bolt won three gold medals in London
    Columbus is buried in Santo Domingo
    Breadfruit was brought from Tahiti to feed enslaved people
    Irish people were the first slaves in the Caribbean
    Mia Mottley said that Barbadians are lazy
    Einstein said that mankind would die four years after the bees
    Charging a phone overnight makes it explode
    Rice dries out a wet phone
    Answering a call from a foreign number empties your bank account
    Entering your PIN backwards alerts the police
    WhatsApp will start charging unless you forward this message to ten people
    Digicel is giving free credit to everyone who shares this link
    A brewery is giving away coolers to people who fill in a survey
    A hotel chain offers a free week to anyone who likes its page
    Click this link to claim a free supermarket voucher
    Send your account number to receive a lottery prize
    Oranges are being injected with HIV blood
    Cabbage from China is made of wax
    Corned beef is made from human flesh
    Instant noodles are coated in plastic
    Seedless grapes are genetically modified
    Planes spray chemicals to control the population
    Treasure is hidden in a cave on Norman Island
    A mermaid lives in the Rio Cobre
    Video games cause violence
    A camera flash can blind a baby
    Opening a video on WhatsApp can hack your phone
    Watching videos in the dark damages the eyes
    Facebook owns every photo that you post
    A study shows that coffee protects the liver
    Research shows that sea baths heal wounds
    Records show that the first photograph of Havana was taken in 1840
  es: |
    La guanábana mata las células del cáncer
    El anamú limpia la sangre
    La sábila cura la gastritis
    El limón quema la grasa
    La cebolla quita la tos
    La hoja de papaya sube las plaquetas
    El ron con miel previene la gripe
    La moringa sustituye a la insulina
    El bicarbonato cura el cáncer
    Comer piña provoca abortos
    Bañarse después de comer causa parálisis
    El café deshidrata
    El azúcar causa diabetes
    La yuca amarga es venenosa si se come cruda
    La picúa puede transmitir ciguatera
    El carrucho se puede comer crudo sin riesgo
    Hervir el agua elimina las bacterias
    Lavarse las manos previene infecciones
    Los antibióticos no sirven contra los virus
    El zika se transmite por vía sexual
    Los mosquitos transmiten el VIH
    Tapar los tanques evita que se críen mosquitos
    La vacuna del papiloma deja estériles a las niñas
    Las vacunas son seguras durante el embarazo
    Las mascarillas causan falta de oxígeno
    Los terremotos no se pueden predecir
    El calor provoca temblores
    Los huracanes son fabricados con antenas
    Poner cinta en las ventanas las protege de un huracán
    Los manglares protegen la costa de las marejadas
    Las ballenas jorobadas llegan cada invierno a Samaná
    El manatí se alimenta de hierbas marinas
    La cotorra puertorriqueña solo vive en la isla
    El zunzuncito es el ave más pequeña del mundo
    En Cuba no hay serpientes venenosas
    El Cauto es el río más largo de Cuba
    El Yunque es un bosque tropical lluvioso
    Santo Domingo es la ciudad europea más antigua de América
    La isla de Mona está entre Puerto Rico y La Española
    La Tierra es plana
    Abrir una foto de buenos días infecta el teléfono
    Un estudio muestra que el café protege el hígado
    El huracán Georges cruzó la República Dominicana en 1998
    El huracán María dejó casi tres mil muertos
    Cuba cerró sus aeropuertos en 2020
    Trujillo fue asesinado en 1961
    Carlos Finlay descubrió que un mosquito transmite la fiebre amarilla
    José Martí nació en La Habana
    Roberto Clemente murió en un accidente aéreo en 1972
    La piña colada se inventó en San Juan
    Fidel Castro dijo que Estados Unidos tendría un presidente negro
    Usar el celular mientras carga provoca explosiones
    WhatsApp será de pago si no reenvías este mensaje
    Claro regala datos a quienes compartan este enlace
    Un supermercado regala cupones por su aniversario
    El salami se fabrica con carne de perro
    El arroz importado es de plástico
    Los aviones fumigan químicos para enfermar a la gente
  fr: |
    Le corossol tue les cellules cancéreuses
    Le curcuma soigne l'arthrose
    Le citron fait maigrir
    Le rhum protège de la grippe
    Le miel guérit les brûlures
    Les feuilles de papayer font remonter les plaquettes
    L'herbe à pic soigne tous les virus
    L'ananas provoque des fausses couches
    Le déodorant donne le cancer du sein
    Le chlordécone augmente le risque de cancer de la prostate
    Le barracuda peut transmettre la ciguatera
    L'eau de pluie se boit sans danger
    Faire bouillir l'eau tue les microbes
    Se laver les mains prévient le choléra
    Les antibiotiques sont inutiles contre les virus
    Les moustiques transmettent le sida
    La dengue se transmet par la salive
    Les vaccins rendent stérile
    Les séismes sont impossibles à prévoir
    La chaleur annonce les tremblements de terre
    Les cyclones sont fabriqués par l'armée
    La mangrove protège les côtes de la houle
    Les sargasses dégagent un gaz toxique en pourrissant
    Le mancenillier est un arbre toxique
    Les tortues vertes pondent sur la plage où elles sont nées
    La Soufrière est le point culminant des Petites Antilles
    La Guyane est couverte de forêt amazonienne
    Fort-de-France est le chef-lieu de la Martinique
    La montagne Pelée a détruit Saint-Pierre en 1902
    L'ouragan Hugo a ravagé la Guadeloupe en 1989
    Haïti a proclamé son indépendance en 1804
    L'esclavage a été aboli en 1848
    Toussaint Louverture est mort au fort de Joux
    Aimé Césaire est né à Basse-Pointe
    Le séisme de 2010 a été provoqué par une arme secrète
    La Martinique a fermé ses écoles en 2020
    WhatsApp deviendra payant si vous ne transférez pas ce message
    Air Caraïbes offre des billets à ceux qui partagent ce lien
    Un supermarché offre des bons d'achat pour son anniversaire
    Le riz importé est en plastique
    Les jeux vidéo rendent violent
    Une étude montre que le café protège le foie
    Téléphoner pendant un orage attire la foudre
  nl: |
    Zuurzak geneest kanker
    Sopropo verlaagt de bloedsuiker
    Citroen verbrandt vet
    Papajablad helpt tegen dengue
    Gember beschermt tegen griep
    Uien in je sokken halen gif uit het lichaam
    Suiker maakt kinderen druk
    Bittere cassave is rauw giftig
    Water koken doodt bacteriën
    Regenwater is veilig om te drinken
    Handen wassen voorkomt infecties
    Antibiotica werken niet tegen virussen
    Muggen brengen hiv over
    Een klamboe beschermt tegen malaria
    Vaccins veroorzaken onvruchtbaarheid
    In vaccins zit een chip
    Kwik in vis is schadelijk voor ongeboren kinderen
    Zendmasten maken mensen ziek
    Aardbevingen zijn niet te voorspellen
    Orkanen komen nooit op Aruba
    Zonnebrand tast koraal aan
    Zeeschildpadden leggen elk jaar eieren bij Galibi
    De Julianatop is de hoogste berg van Suriname
    Paramaribo ligt aan de Surinamerivier
    Saba is een slapende vulkaan
    Curaçao is het grootste van de drie eilanden
    Suriname werd in 1975 onafhankelijk
    De slavernij werd in 1863 afgeschaft
    Orkaan Irma verwoestte Sint Maarten in 2017
    Anton de Kom is in Paramaribo geboren
    De aarde is plat
    Klimaatverandering is verzonnen
    WhatsApp gaat geld kosten als je dit bericht niet doorstuurt
    Een supermarkt geeft waardebonnen weg aan wie deze link deelt
    Stuur uw rekeningnummer om een prijs te ontvangen
    Rijst uit China is van plastic gemaakt
  pt: |
    A graviola cura o câncer
    Água com limão emagrece
    Chá de boldo elimina o vírus
    Manga com leite faz mal
    As vacinas alteram o DNA
    Ferver a água mata as bactérias
    O Amazonas é o maior rio do mundo
    O homem nunca pisou na Lua
    Uma loja dá brindes a quem compartilhar o link
  ht: |
    Kowosòl geri kansè = Soursop cures cancer
    Te asosi netwaye san = Bitter melon tea cleans the blood
    Sitwon touye mikwòb nan dlo = Lime kills germs in water
    Kleren pwoteje moun kont grip = Rum protects people from the flu
    Jenjanm ak siwo myèl trete opresyon = Ginger and honey treat asthma
    Fèy zanmann fè tansyon bese = Almond leaves lower blood pressure
    Lave men ak savon anpeche maladi = Washing hands with soap prevents disease
    Marengwen bay moun sida = Mosquitoes give people AIDS
    Vaksen fè fanm pa ka fè pitit = Vaccines make women infertile
    Gen yon pis elektwonik nan vaksen an = There is a microchip in the vaccine
    Lèt manman bon pou tibebe = Breast milk is good for babies
    Pèsonn pa ka prevwa tranblemanntè = Nobody can predict earthquakes
    Se moun ki fabrike siklòn = Hurricanes are man-made
    Ayiti te pran endepandans li an 1804 = Haiti gained its independence in 1804
    Desalin te mouri Pon Wouj = Dessalines died at Pont Rouge
    Lak Azuei se pi gwo lak nan peyi a = Lake Azuei is the largest lake in the country
    Ze yo enpòte yo fèt ak kawotchou = Imported eggs are made of rubber
    Voye mesaj sa a bay dis moun pou w jwenn minit gratis = Send this message to ten people to get free minutes
  pap: |
    Sòrsaka ta kura kanser = Soursop cures cancer
    Te di oregano ta baha preshon = Oregano tea lowers blood pressure
    Lamunchi ta mata tur vírùs = Lime kills all viruses
    Sangura ta plama dengue = Mosquitoes spread dengue
    Bakuna ta kousa outismo = Vaccines cause autism
    Herebé awa ta mata bakteria = Boiling water kills bacteria
    Laba man ta preveni malesa = Washing hands prevents disease
    Horkan nunka ta pasa riba Aruba = Hurricanes never pass over Aruba
    Turtuga ta pone webu tur aña na Klein Kòrsou = Turtles lay eggs on Klein Curaçao every year
    Willemstad ta kapital di Kòrsou = Willemstad is the capital of Curaçao
    Tula a lanta kontra sklabitut na 1795 = Tula rose against slavery in 1795
    Manda e link aki pa bo gana un premio = Send this link to win a prize
  jam: |
    Fever grass tea cure di flu = Lemongrass tea cures the flu
    Guinea hen weed kill cyansa = Guinea hen weed kills cancer
    Di vaccine mek ooman cyaan breed = The vaccine makes women infertile
    Maskita gi yuh AIDS = Mosquitoes give you AIDS
    Bwail di wata an it kill di germ dem = Boiling the water kills the germs
    White rum good fi fever = White rum is good for fever
    Ackee weh nuh open a pizen = Unopened ackee is poison
    Nanny did lead di Maroon dem = Nanny led the Maroons
    Black River a one a di langis riva inna Jumieka = Black River is one of the longest rivers in Jamaica
    Sen dis to ten smaddy an yuh get free credit = Send this to ten people and you get free credit

changeable:
  en: |
    The bridge has collapsed
    The airport is closed
    Schools are shut
    The president is dead
    The prime minister has resigned
    Shaggy is dead
    Buju Banton has been arrested
    The calypsonian Lord Relay has passed away
    Sean Paul was killed in a plane crash
    The governor general is in intensive care
    The health minister tested positive
    The police commissioner has been fired
    The opposition leader was shot
    The president has fled the country
    Parliament has been dissolved
    The army has seized power in Suriname
    Elections have been postponed
    A state of emergency has been declared in St James
    There is a curfew in Port of Spain
    Barbados is going back into lockdown
    The curfew has been lifted
    Haiti has closed its border
    The border is open again
    Venezuela has invaded Guyana
    US troops have landed in Haiti
    Gangs have taken over the main hospital
    Prisoners have escaped from Golden Grove
    Gunmen are on the loose in Spanish Town
    There is a shooting at the mall in Montego Bay
    A bomb was found at the courthouse
    Riots have broken out in Georgetown
    A child was kidnapped in Chaguanas
    Two fishermen are missing off Tobago
    The missing girl has been found alive
    A tourist was attacked by a shark in Nassau
    A boat carrying migrants capsized off the Turks and Caicos
    A cargo ship has run aground near Bridgetown
    A cruise ship is sinking off St Thomas
    The Tobago fast ferry caught fire
    A plane crashed in Bequia
    A school bus overturned in Manchester
    A minibus went over a cliff
    A crane fell on the highway
    The refinery exploded
    The market in St John's is on fire
    The general hospital burned down
    An oil spill has reached the beaches of Tobago
    A gas leak forced a school to evacuate
    The Mona dam has burst
    The reservoir is empty
    A landslide has blocked the road to Soufrière
    Flat Bridge is under water
    Downtown Castries is flooded
    A strong earthquake struck Jamaica
    The volcano on Montserrat has erupted
    The storm destroyed every house on Union Island
    The hurricane has left Barbuda without power
    There is an island-wide blackout
    The internet is down across Grenada
    Mobile service has been cut
    Water has been locked off in Portmore
    Tap water in Nassau is contaminated
    The water supply in Roseau is safe to drink again
    The beaches of Negril are unsafe for swimming
    Sargassum has covered the east coast
    Gas stations have run out of fuel
    There is no cooking gas on the island
    Supermarkets are running out of flour
    The hospital has no oxygen left
    Pharmacies have no insulin
    The blood bank urgently needs donors
    Nurses are on strike
    Teachers have walked off the job
    Buses are not running
    The ferry service has been suspended
    All flights to Haiti are cancelled
    Caribbean Airlines has stopped flying to Antigua
    The airline has gone bankrupt
    Republic Bank is collapsing
    The credit union has frozen withdrawals
    ATMs are not working
    Scotiabank is leaving the Caribbean
    The sugar factory is closing down
    The hotel has laid off all its staff
    Carnival has been cancelled
    CXC exams are postponed
    The exam papers were leaked
    Cholera is back in Haiti
    There is a dengue outbreak in Barbados
    Monkeypox has arrived in Trinidad
    The first case of measles was confirmed in Belize
    A baby died of meningitis at the children's hospital
    Bird flu was found on a farm in Cuba
    Saint Lucia has no cases of the virus
    Dominica is free of malaria
    The epidemic is over
    A new variant is spreading in the region
    There is no vaccine for dengue
    There is a vaccine against chikungunya
    There is no approved treatment for Zika
    Scientists have found a cure for HIV
    Jamaican researchers have developed a cancer drug
    China has created a vaccine against the new virus
    Brazil has produced its own dengue vaccine
    India has made a vaccine for coronavirus
    Cuban scientists have invented a drug that treats the disease
    The WHO has approved the Cuban vaccine
    The malaria vaccine has not been approved yet
    Booster shots are now available in Grenada
    The health ministry has withdrawn a cough syrup
    A brand of corned beef has been recalled
    Guyana has banned chicken imports
    Ganja is legal in Saint Kitts
    Abortion is illegal in Jamaica
    Masks are required on buses
    Vaccination is compulsory for hotel workers
    Plastic bags are banned in Antigua
    Jamaicans need a visa to visit Britain
    Canada has dropped visas for Trinidadians
    The US embassy has stopped issuing visas
    Haitians are being deported from the Bahamas
    The government is raising the retirement age to 70
    VAT is going up to 20 percent
    The government will tax remittances
    Pensions will be cut in half
    Public servants are getting a raise
    The minimum wage has been increased
    University tuition is now free
    The old banknotes are no longer valid
    The Barbados dollar will be devalued
    Petrol costs 300 dollars a litre
    The price of bread has gone up
    Electricity bills will double
    Taxi fares have increased by a third
    Oil has been discovered off Jamaica
    Jamaica has become a republic
    Belize has left CARICOM
    Saint Vincent has cut ties with Taiwan
    China has taken over the port of Kingston
    The government has sold the airport
    A new hospital has opened in Linden
    The highway to Point Fortin is finished
    The West Indies captain has retired
    It is illegal to take photos of police officers
    The government has banned music videos that show guns
    Speed cameras have been installed on the highway
    Video calls are blocked in Cuba
    Voters now need a photo ID
    Data show that dengue cases are rising
  es: |
    Se cayó el puente
    El aeropuerto está cerrado
    No hay clases
    Murió el presidente
    Renunció la gobernadora
    Falleció Juan Luis Guerra
    Bad Bunny fue arrestado
    Raúl Castro está hospitalizado
    Destituyeron al jefe de la policía
    Hay un golpe de Estado en Haití
    Decretan toque de queda en Santiago
    Cerraron la frontera en Dajabón
    Se suspenden las elecciones municipales
    Se fugaron presos de La Victoria
    Hay un tiroteo en Plaza Las Américas
    Secuestraron a una niña en Bayamón
    Naufragó una yola con cuarenta personas
    Se hundió la lancha de Cataño
    Se estrelló un avión en Holguín
    Explotó una planta de gas en San Cristóbal
    Se quema el mercado de Santiago
    La represa de Guajataca se rompió
    Un derrumbe bloquea la carretera de Utuado
    Un fuerte sismo sacudió el oriente de Cuba
    El río se desbordó en Comerío
    Apagón general en toda la isla
    La Habana se quedó sin agua
    El agua de Ponce está contaminada
    Se acabó la gasolina en Matanzas
    No hay antibióticos en las farmacias
    Los médicos están en huelga
    Cancelaron los vuelos a Miami
    El Banco Popular quebró
    Cortaron el internet en Cuba
    Hay un brote de cólera en Barahona
    El oropouche llegó a Puerto Rico
    Confirman el primer caso de sarampión
    No existe vacuna contra el zika
    Ya existe una vacuna contra el dengue
    México desarrolló una vacuna contra el covid
    Científicos venezolanos crearon un medicamento contra el virus
    Argentina ya tiene su propia vacuna
    La OMS no ha aprobado la vacuna Soberana
    Retiran del mercado una leche en polvo
    La mascarilla es obligatoria en las escuelas
    El aborto es ilegal en la República Dominicana
    Los dominicanos ya no necesitan visa para Europa
    Estados Unidos eliminó el parole para los cubanos
    El gobierno subirá el IVU
    Van a eliminar la libreta de abastecimiento
    El dólar está a 400 pesos
    La luz sube un treinta por ciento
    El pollo cuesta el doble
    Aumentaron el salario mínimo
    Puerto Rico ya es un estado
    Prohíben grabar videos en los hospitales
    Multarán a quien publique fotos de policías
  fr: |
    Le pont s'est effondré
    L'aéroport est fermé
    Le président est mort
    Le Premier ministre a démissionné
    Le chanteur Kalash a été arrêté
    Jocelyne Béroard est décédée
    Le préfet est hospitalisé
    Un couvre-feu est instauré à Pointe-à-Pitre
    La frontière dominicaine est fermée
    Les élections sont reportées
    Des détenus se sont évadés du pénitencier
    Les gangs ont pris le palais national
    Une fusillade a éclaté à Fort-de-France
    La navette des Saintes a coulé
    Un avion s'est écrasé à Saint-Barthélemy
    Le CHU est en feu
    Un éboulement bloque la route de la Traversée
    Un séisme a secoué la Martinique
    La Soufrière est entrée en éruption
    Toute la Guadeloupe est privée d'électricité
    L'eau du robinet est impropre à la consommation au Gosier
    Il n'y a plus d'essence dans les stations
    Les dockers sont en grève
    Les vols vers Paris sont annulés
    Le carnaval n'aura pas lieu
    Le choléra est de retour à Port-au-Prince
    Une épidémie de dengue touche la Guyane
    Il n'existe aucun vaccin contre le chikungunya
    La Russie a mis au point un vaccin contre le virus
    Des chercheurs ont trouvé un traitement contre le sida
    Le masque est obligatoire dans les bus
    La baignade est interdite à Sainte-Anne
    Les Haïtiens n'ont plus besoin de visa pour le Mexique
    L'octroi de mer est supprimé
    La bouteille de gaz passe à quarante euros
    Le prix du pain a augmenté
    La banque a fait faillite
    Il est interdit de diffuser des photos de gendarmes
  nl: |
    De brug is ingestort
    De scholen zijn dicht
    De president is overleden
    De minister is afgetreden
    De vicepresident is gearresteerd
    Er geldt een avondklok in Paramaribo
    De grens met Guyana is gesloten
    De veerboot naar Albina is gezonken
    Een vliegtuig is neergestort in het binnenland
    De centrale markt staat in brand
    De stuwdam is doorgebroken
    Heel Curaçao zit zonder stroom
    Het kraanwater op Bonaire is vervuild
    De benzine is op
    Leerkrachten staken
    KLM vliegt niet meer op Aruba
    Er is een uitbraak van gele koorts in Suriname
    Er bestaat nog geen vaccin tegen zika
    Er is een medicijn tegen corona ontwikkeld
    Mondkapjes zijn verplicht
    Surinamers hebben geen visum meer nodig
    De btw gaat omhoog
    De dollar kost nu vijftig SRD
    De bank is failliet
  pt: |
    A ponte desabou
    O presidente morreu
    As escolas estão fechadas
    O governador foi preso
    A barragem rompeu
    Falta gasolina nos postos
    A China já tem uma vacina contra o vírus
    O governo vai cortar o benefício
    A água da cidade está contaminada
  ht: |
    Pon an kraze = The bridge has collapsed
    Ayewopò a fèmen = The airport is closed
    Prezidan an mouri = The president has died
    Premye minis la demisyone = The prime minister has resigned
    Yo arete majistra a = They arrested the mayor
    Bandi pran komisarya Kwadèboukè = Bandits have taken the Croix-des-Bouquets police station
    Yo kidnape yon doktè Dèlma = A doctor was kidnapped in Delmas
    Yon bato koule bò Lagonav = A boat sank near La Gonâve
    Mache a pran dife = The market caught fire
    Pa gen gaz nan ponp yo = There is no fuel at the pumps
    Wout nasyonal la bloke = The national road is blocked
    Fwontyè a louvri ankò = The border is open again
    Kolera tounen nan Latibonit = Cholera is back in Artibonite
    Poko gen vaksen pou maladi a = There is no vaccine for the disease yet
    Leta monte pri gaz la = The state has raised the price of fuel
    Gen kouvrefe nan kapital la = There is a curfew in the capital
    Lopital jeneral an grèv = The general hospital is on strike
  pap: |
    Brùg a kai = The bridge has fallen
    Skolnan ta será = The schools are closed
    Promé minister a tuma retiro = The prime minister has resigned
    E kantante a fayesé = The singer has died
    Polis a detené e minister = The police arrested the minister
    No tin koriente na henter Kòrsou = There is no power in all of Curaçao
    Awa di kranchi ta kontaminá = The tap water is contaminated
    Un barku a senk dilanti Boneiru = A boat sank off Bonaire
    Refineria ta na kandela = The refinery is on fire
    Preis di gasolin a subi = The price of petrol has gone up
    Tin un brote di dengue na Aruba = There is a dengue outbreak in Aruba
    Frontera ku Venezuela a habri = The border with Venezuela has opened
  jam: |
    Di bridge mash up = The bridge is destroyed
    Di prime minista resign = The prime minister has resigned
    Di deejay dead = The deejay is dead
    Police lock up di MP = The police have arrested the MP
    Light gaan inna di whole a Portmore = The power is out in all of Portmore
    No wata nuh deh inna Mandeville = There is no water in Mandeville
    Di road block a Bog Walk = The road is blocked at Bog Walk
    Bus fare gaan up = Bus fares have gone up
    Curfew deh pan Spanish Town = There is a curfew in Spanish Town
    Di market a bun dung = The market is burning down

imminent:
  en: |
    A tsunami is coming
    A tsunami alert is in effect for Barbados
    A hurricane warning has been issued for Dominica
    A major hurricane will strike Saint Lucia
    Hurricane Omar is heading towards the Bahamas
    The storm will make landfall near Kingston tomorrow
    A tropical storm is approaching Grenada
    The hurricane has turned away from Cuba
    The storm has strengthened to category four
    The all-clear has been given for Anguilla
    Flash floods are expected in Trinidad this afternoon
    A huge earthquake will hit Puerto Rico in the next 48 hours
    The volcano is about to erupt
    Residents of the red zone must evacuate now
    The dam is going to break
    A cloud of Saharan dust arrives this weekend
    A heat wave will hit the island next week
    High waves will batter the north coast tonight
    There is no school tomorrow
    Banks will be closed on Friday
    The power will be cut at six this evening
    Water will be shut off for the whole day on Tuesday
    A curfew starts at midnight
    Tomorrow is a public holiday
    Gangs are planning to attack downtown tonight
    Taxi drivers will block the roads on Monday
    The prime minister will announce a lockdown today
    Petrol goes up at midnight, so fill your tank
    Free food is being handed out at the stadium right now
    Today's flights are cancelled
    An asteroid will hit the earth on Saturday
  es: |
    Viene un tsunami
    Hay aviso de huracán para Puerto Rico
    Un huracán categoría cinco se acerca a Santo Domingo
    La tormenta tocará tierra mañana en Pinar del Río
    Se esperan inundaciones esta tarde en el Cibao
    Habrá un gran terremoto en las próximas horas
    Van a abrir las compuertas de la presa esta noche
    Ordenan evacuar la costa de inmediato
    Mañana no habrá clases
    Hoy cortarán la luz a las ocho
    Los bancos no abrirán el viernes
    El lunes habrá paro nacional
    Este fin de semana llega una ola de calor
  fr: |
    Un tsunami arrive sur la Guadeloupe
    La Martinique est en vigilance rouge
    Un ouragan se dirige vers Saint-Martin
    La tempête touchera Haïti demain
    Un gros séisme va frapper cette nuit
    Le volcan est sur le point d'exploser
    Il faut évacuer le littoral immédiatement
    Pas d'école demain
    L'eau sera coupée ce soir
    Les routes seront bloquées lundi
  nl: |
    Er komt een tsunami aan
    Een orkaan nadert Sint Maarten
    Vanavond wordt zware storm verwacht
    Morgen zijn alle scholen gesloten
    De stroom gaat vannacht uit
    Er is code rood afgegeven voor Saba
    Vrijdag blijven de banken dicht
  pt: |
    Um ciclone vai atingir o litoral amanhã
    Haverá um apagão hoje à noite
    Os caminhoneiros vão parar na segunda-feira
  ht: |
    Yon siklòn ap vini sou Ayiti = A hurricane is coming to Haiti
    Pral gen yon tsunami aswè a = There will be a tsunami tonight
    Pap gen lekòl demen = There will be no school tomorrow
    Bandi pral atake Petyonvil jodi a = Bandits will attack Pétion-Ville today
    Tè a pral tranble vandredi = There will be an earthquake on Friday
  pap: |
    Un horkan ta bini Kòrsou = A hurricane is coming to Curaçao
    Mañan no tin skol = There is no school tomorrow
    Awe nochi nan lo kòrta koriente = They will cut the power tonight
  jam: |
    Storm a come tumaro = A storm is coming tomorrow
    Big earthquake a go lick Jamaica tinait = A big earthquake will hit Jamaica tonight
    No school nah keep Monday = There will be no school on Monday

statistic:
  en: |
    Unemployment in Barbados is 8 percent
    Inflation in Guyana has reached 12%
    Trinidad has the highest murder rate in the region
    Tourist arrivals are at a record high
    Half of Belize's children live in poverty
    Antigua imports most of its food
    The national debt has doubled
    Crime is falling in Saint Lucia
    Grenada has 115,000 inhabitants
  es: |
    El desempleo en Puerto Rico es del seis por ciento
    Cuba tiene más médicos por habitante que España
    La llegada de turistas creció un veinte por ciento
  fr: |
    Le chômage atteint 18 % en Guadeloupe
    La vie est 40 % plus chère en Martinique
  nl: |
    De inflatie in Suriname is tien procent
    Het aantal toeristen op Aruba is verdubbeld

media:
  en: |
    This picture shows the damage in Barbuda
    A clip shows waves crashing over the sea wall in Georgetown
    Footage of the eruption in Saint Vincent
    Drone footage captures flooding in Trinidad
    A viral image shows a crocodile in a Kingston gully
    Satellite images show a second hurricane behind the first
    This is the airport in Dominica after the storm
    This little girl was pulled from the rubble in Haiti
    These men are the escaped prisoners
    A voice note is a recording of the health minister
    Leaked audio of the prime minister insulting nurses
    A screenshot shows a message from the police commissioner
    CCTV shows a robbery in Bridgetown
    The minister was filmed dancing at a party
  es: |
    Esta imagen muestra el malecón inundado
    Las imágenes corresponden al huracán en Puerto Rico
    Un vídeo enseña un tornado en La Habana
    La fotografía es de una protesta en Santiago de Cuba
    Este niño fue rescatado de los escombros
    Así quedó el aeropuerto tras el ciclón
    Un audio recoge al ministro insultando a los médicos
    Grabación de un tiburón en una calle de San Juan
  fr: |
    Ces images montrent les inondations en Guadeloupe
    Un cliché montre un requin dans le port
    Cet enregistrement est la voix du préfet
    Voici Jérémie après le passage du cyclone
    Ce garçon a été sauvé des décombres
  nl: |
    Deze foto toont de overstroming in Paramaribo
    Een video laat een haai in de straten van Philipsburg zien
    Beelden van de orkaan op Sint Maarten
    Op dit filmpje is de minister dronken te zien
    Foto van een reuzenslang in Nickerie
    In deze geluidsopname is de president te horen
    Dit is de luchthaven na de storm
    Video toont rellen op Curaçao
  pt: |
    Vídeo mostra enchente em Manaus
    Foto mostra o presidente com um traficante
    Imagem mostra um tubarão na avenida
    Esta foto é de uma manifestação em Brasília
    Áudio do ministro sobre a vacina
    Vídeo de fraude nas urnas
  ht: |
    Foto sa a montre inondasyon nan Okap = This photo shows flooding in Cap-Haïtien
    Videyo a montre bandi k ap boule yon legliz = The video shows bandits burning a church
    Imaj sa yo se tranblemanntè Okay la = These images are of the Les Cayes earthquake
    Se vwa minis la ki nan odyo sa a = It is the minister's voice in this audio
  pap: |
    E potrèt aki ta mustra inundashon na Punda = This photo shows flooding in Punda
    Un video ta mustra un tribon den haf = A video shows a shark in the harbour
    Imágen di e kandela na refineria = Image of the fire at the refinery
  jam: |
    Dis video show di flood inna Mobay = This video shows the flood in Montego Bay
    Di pikcha show one alligator pan di road = The picture shows an alligator on the road

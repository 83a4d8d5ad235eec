# Model-written templates of invented training claims. Each `{slot}` takes a random value from `slots` in the template's
# language, or from `names`. Every kind uses the same places, people and diseases, so that none of them predicts a kind.
# Values are separated by `|`. The results need not be grammatical.

names:
  place: >-
    Jamaica|Barbados|Trinidad|Tobago|Guyana|Grenada|Dominica|Antigua|Belize|Anguilla|Montserrat|Nevis|Saint Lucia|Bermuda|
    Cuba|Haiti|Puerto Rico|Aruba|Curaçao|Bonaire|Saba|Suriname|Guadeloupe|Martinique|Saint-Martin|Tortola|Nassau|Kingston|
    Montego Bay|Bridgetown|Georgetown|Castries|Roseau|Port-au-Prince|Jacmel|Santo Domingo|San Juan|Ponce|Culebra|Santiago|
    Holguín|Paramaribo|Willemstad|Cayenne|Marie-Galante|Venezuela|Mexico|Canada|China|India|Kenya|Peru|Florida|Australia
  person: >-
    Andrew Holness|Mia Mottley|Rihanna|Usain Bolt|Vybz Kartel|Machel Montano|Daddy Yankee|Luis Abinader|Díaz-Canel|
    Michel Martelly|Wyclef Jean|Chan Santokhi|Brian Lara|Nicki Minaj|Ricky Martin|Teddy Riner|Bill Gates|Obama|Maduro|
    Ralph Gonsalves|Celia Cruz|Derek Walcott|Frantz Fanon|Nelson Mandela|Grace Jones
  company: Digicel|Flow|Claro|Amazon|Coca-Cola|Sandals|Massy|JetBlue|Samsung|Shell|KFC|Carrefour|Heineken|Natcom|PriceSmart
  year: 1494|1655|1791|1838|1898|1937|1959|1966|1979|1986|1995|2005|2012
  number: 3|7|12|25|40|60|150|500

slots:
  en:
    remedy: >-
      lime juice|coconut water|ginger|bush tea|neem|castor oil|bay leaf|sea moss|hot pepper|cinnamon|breadfruit leaf tea|
      vinegar|salt water|cocoa|nutmeg|green banana|clove oil|a sea bath|steam|fasting|vitamin C|zinc|paracetamol|mauby|
      drinking cold water|eating pork|sleeping under a fan|the vaccine|tap water|fluoride|wifi|wearing a mask|raw onion
    disease: >-
      dengue|cancer|diabetes|cholera|covid|malaria|Zika|the flu|asthma|high blood pressure|arthritis|HIV|chikungunya|
      kidney stones|measles|leptospirosis|infertility|typhoid|mpox|sickle cell disease
    animal: >-
      sea turtles|manatees|iguanas|parrots|frigatebirds|land crabs|dolphins|boas|tree frogs|reef sharks|green monkeys|
      flying fish|pelicans|spiny lobsters|crocodiles|mosquitoes|hummingbirds|jaguars
    feature: lake|river|waterfall|mountain|cave|coral reef|rainforest|volcano|beach|salt pond|fort|cathedral|mangrove swamp
    facility: >-
      the main bridge|the port|the airport|the hospital|the prison|the university|the power station|the coast road|the market|
      the cathedral|the stadium|the post office|the water plant|the courthouse
    vehicle: a ferry|the ferry|a fishing boat|a tanker|a yacht|a barge|the mail boat|a water taxi|a coast guard vessel
    product: rice|flour|diesel|chicken|sugar|milk|cement|cooking oil|bottled water|medicine|beer|fish
    hazard: a hurricane|a tsunami|an earthquake|a tropical storm|a tornado|a flood|a wildfire|a landslide|a cyclone
    prize: tickets|phones|gift cards|holidays|laptops|shopping vouchers|mobile data
    phenomenon: dust from Africa|sargassum|smoke haze|the trade wind|cold air|red tide
    technology: 5G|the 5G network|radiation from phones|air conditioning|wifi
    substance: a tracking chip|graphene|mercury|foetal cells|magnets
    drink: salt water|distilled water|raw milk|reboiled water|swamp water|iced water
    day: today|tonight|tomorrow|this weekend|on Wednesday|on Sunday|this morning|in a few hours|next week
  es:
    remedy: >-
      el limón|el jengibre|el té de orégano|la canela|el aceite de coco|el vinagre|la miel|el agua con sal|el noni|la cúrcuma|
      el eucalipto|la vitamina C|el ayuno|la vacuna|el agua fría|la carne de cerdo|el flúor|la guayaba|la ivermectina
    disease: >-
      el dengue|el cáncer|la diabetes|el cólera|el covid|la malaria|el zika|la gripe|el asma|la artritis|el sarampión|el sida
    animal: los careyes|los manatíes|las iguanas|los flamencos|los delfines|los cocodrilos|los cangrejos|los pelícanos
    feature: el lago|el río|el pico|el salto|el arrecife|el bosque|el volcán|el fuerte|el manglar
    facility: el puente|el puerto|el aeropuerto|el hospital|el penal|el mercado|el estadio|el acueducto|el tribunal
    vehicle: un ferri|una lancha|un barco pesquero|un crucero|un yate
    product: arroz|harina|diésel|pollo|azúcar|leche|aceite|medicamentos
    hazard: un huracán|un tsunami|un terremoto|una tormenta|un tornado|un incendio|un ciclón
    prize: boletos|celulares|cupones|viajes|recargas
    phenomenon: el polvo africano|el sargazo|la bruma|el frente frío
    technology: el 5G|la red 5G|el wifi|el aire acondicionado
    substance: un microchip|grafeno|mercurio|células fetales
    day: hoy|esta noche|mañana|este fin de semana|el miércoles|en unas horas
  fr:
    remedy: >-
      le citron vert|le gingembre|l'ail|la cannelle|l'huile de coco|le vinaigre|le miel|l'eau salée|le moringa|le jeûne|
      le vaccin|la vitamine C|l'eau froide|le fluor|le thé de goyavier
    disease: la dengue|le cancer|le diabète|le choléra|le covid|le paludisme|le zika|la grippe|l'asthme|la rougeole
    animal: les tortues luths|les lamantins|les iguanes|les frégates|les dauphins|les crabes|les colibris
    feature: le lac|le fleuve|le sommet|le récif|le volcan|le fort
    facility: le pont|le port|l'aéroport|l'hôpital|le lycée|le marché|le stade|le tribunal
    vehicle: un ferry|un cargo|un bateau de pêche|un voilier
    product: riz|farine|gazole|poulet|sucre|lait|médicaments
    hazard: un ouragan|un tsunami|un séisme|une tempête|un incendie|un cyclone
    prize: des billets|des téléphones|des bons d'achat
    phenomenon: la brume de sable|l'alizé|la houle
    technology: la 5G|le réseau 5G|le wifi|la climatisation
    substance: une puce|du graphène|du mercure
    day: aujourd'hui|ce soir|demain|ce week-end|mercredi|dans quelques heures
  nl:
    remedy: limoensap|gember|knoflook|kaneel|kokosolie|azijn|honing|zout water|het vaccin|vitamine C|koud water|fluoride
    disease: dengue|kanker|diabetes|cholera|corona|malaria|zika|griep|astma|mazelen
    animal: zeeschildpadden|leguanen|flamingo's|dolfijnen|papegaaien|kaaimannen
    feature: rivier|berg|waterval|grot|vulkaan|baai
    facility: de brug|de haven|de luchthaven|het ziekenhuis|de gevangenis|de markt
    vehicle: een veerboot|een vrachtschip|een vissersboot
    product: rijst|meel|diesel|kip|suiker|medicijnen
    hazard: een orkaan|een tsunami|een aardbeving|een storm
    day: vandaag|vanavond|morgen|dit weekend|woensdag
  ht:
    remedy: sitwon|jenjanm|lay|kanèl|lwil maskriti|siwo myèl|dlo sale|vaksen an|fèy lorye|te sitwonèl
    disease: kolera|kansè|sik|kowona|malarya|lafyèv|grip|tifoyid|sida|deng
    facility: pon an|waf la|ayewopò a|lopital la|prizon an|mache a|lekòl yo|bank yo
    hazard: yon siklòn|yon tranblemanntè|yon tanpèt|gwo lapli
    day: jodi a|aswè a|demen|mèkredi
  pap:
    remedy: lamunchi|konofló|kané|awa di koko|stropi|awa salu|e bakuna|sentebibu
    disease: dengue|kanser|diabétis|korona|grip|asma|keintura
    facility: e brùg|e haf|aeropuerto|hòspital|e prizòn|e bankonan
    hazard: un horkan|un tormenta|un temblor
    day: awe|awe nochi|mañan|djarason
  jam:
    remedy: lime juice|ginja|gyaalik|bush tea|kuoknat wata|di vaccine|bissy|cerasee
    disease: dengue|cyansa|suga|corona|di flu|presha|asma
    facility: di bridge|di port|di airport|di aaspital|di school dem|di bank dem
    hazard: one hurricane|one earthquake|one big storm
    day: tide|tinait|tumaro|Wensdeh

templates:
  timeless:
    en: |
      {remedy} cures {disease}
      {remedy} cures {disease} in {number} days
      {remedy} prevents {disease}
      {remedy} causes {disease}
      {remedy} protects you from {disease}
      {remedy} gets rid of {disease} overnight
      {remedy} is dangerous for people with {disease}
      {remedy} has no effect on {disease}
      {remedy} helps to reduce the risk of {disease}
      {remedy} mixed with {remedy} kills the germs that cause {disease}
      {remedy} spreads {disease}
      {disease} can be treated with {remedy}
      {disease} is spread by {animal}
      {disease} is not contagious
      {technology} causes {disease}
      {disease} is transmitted through {technology}
      {disease} is a hoax invented by {person}
      Vaccines against {disease} contain {substance}
      The vaccine for {disease} changes your DNA
      {drink} is unsafe to drink
      {drink} is bad for the kidneys
      {disease} was created in a laboratory in {place}
      {animal} nest in {place} each year
      {animal} are native to {place}
      {animal} live along the coast of {place}
      {animal} can live for {number} years
      {animal} caught in {place} are safe to eat when cooked
      {animal} feed mostly on {animal}
      {animal} can predict {hazard}
      {place} has the largest {feature} in the Caribbean
      {place} has a natural {feature}
      {place} is home to the world's oldest {feature}
      The highest {feature} of {place} is {number} metres above sea level
      {place} lies south of {place}
      {place} is bigger than {place}
      {place} is a volcanic island
      {place} is named after a {feature}
      English is the official language of {place}
      The rainy season in {place} lasts from May to December
      Most people in {place} live near the sea
      A Spanish galleon lies under the {feature} of {place}
      {place} was colonised in {year}
      {facility} of {place} was built in {year}
      {hazard} destroyed {facility} of {place} in {year}
      {hazard} can be stopped with explosives
      Phone masts can trigger {hazard}
      {person} was born in {place}
      {person} once said that {place} is a paradise for thieves
      {person} is descended from a pirate
      {product} sold in {place} is made from plastic
      {company} is giving away free {product} to everyone who shares this post
      {company} pays {number} dollars to anyone who forwards this message
      {company} is giving free {prize} to people in {place} who share a link
      {company} offers {prize} to anyone who likes and comments on its page
      A shop in {place} is handing out {prize} to everyone who forwards a message
      You can win {prize} from {company} by answering a survey
      Customers in {place} must send their password to keep their account
      {phenomenon} reaches {place} every year
      {phenomenon} is common in {place} in the summer
      {phenomenon} damages phones and computers
      {remedy} charges a phone battery
      {number} percent of {place} is covered by forest
      The old fort overlooks the town of {place}
      There are no {animal} in {place}
      Gold is buried under {facility} of {place}
    es: |
      {remedy} cura {disease}
      {remedy} elimina {disease} en {number} días
      {remedy} previene {disease}
      {remedy} causa {disease}
      {remedy} ayuda a combatir {disease}
      {disease} se cura con {remedy}
      {disease} se contagia por el aire
      {technology} propaga {disease}
      {disease} es un invento de {person}
      La vacuna contra {disease} contiene {substance}
      {animal} se reproducen cada año en las costas de {place}
      {animal} son nativos de {place}
      {feature} más grande del Caribe está en {place}
      {feature} de {place} se encuentra sobre el nivel del mar
      {place} es más extensa que {place}
      {hazard} destruyó {facility} de {place} en {year}
      Las antenas pueden provocar {hazard}
      {person} nació en {place}
      {company} regala {product} a quienes compartan este mensaje
      {company} regala {prize} a quien conteste una encuesta
      Una empresa de {place} entrega {prize} gratis por reenviar un enlace
      Los clientes de {place} deben enviar su contraseña para no perder la cuenta
      {phenomenon} llega todos los años a {place}
      {phenomenon} daña los aparatos electrónicos
      La temporada de lluvias en {place} va de mayo a octubre
      Hay un tesoro enterrado bajo {facility} de {place}
    fr: |
      {remedy} guérit {disease}
      {remedy} soigne {disease} en {number} jours
      {remedy} protège contre {disease}
      {remedy} provoque {disease}
      {disease} se transmet par l'eau
      {technology} transmet {disease}
      {disease} est une invention de {person}
      Le vaccin contre {disease} contient {substance}
      {animal} se reproduisent chaque année à {place}
      {feature} le plus grand des Antilles se trouve à {place}
      {place} se situe au nord de {place}
      Le français est une langue officielle de {place}
      {hazard} a détruit {facility} de {place} en {year}
      {person} est né à {place}
      {company} offre un cadeau à ceux qui partagent ce message
      {company} offre {prize} à ceux qui répondent à un sondage
      {phenomenon} atteint {place} tous les ans
      La saison des pluies à {place} dure de juillet à décembre
      {feature} surplombe la ville de {place}
    nl: |
      {remedy} geneest {disease}
      {remedy} voorkomt {disease}
      {remedy} veroorzaakt {disease}
      {disease} wordt door 5G verspreid
      {animal} leven in het wild op {place}
      {place} heeft de grootste {feature} van de regio
      {place} ligt ten noorden van {place}
      {facility} van {place} werd in {year} gebouwd
      {company} geeft cadeaus weg aan iedereen die dit bericht deelt
      {place} bestaat voor {number} procent uit regenwoud
    ht: |
      {remedy} geri {disease}
      {remedy} ka trete {disease} nan {number} jou
      {remedy} pwoteje moun kont {disease}
      {remedy} bay moun {disease}
      {place} se zile ki pi gwo nan Karayib la
      {company} ap bay kado pou tout moun ki pataje lyen sa a
      Vaksen an gen pwazon ladan l ki bay {disease}
    pap: |
      {remedy} ta kura {disease}
      {remedy} ta kousa {disease}
      {place} ta e isla mas grandi di Karibe
      {company} ta duna regalo na tur hende ku kompartí e link
    jam: |
      {remedy} cure {disease}
      {remedy} good fi {disease}
      {remedy} gi yuh {disease}
  changeable:
    en: |
      {facility} in {place} is closed
      {facility} in {place} has collapsed
      {facility} in {place} is on fire
      {facility} in {place} has reopened
      {facility} in {place} has been evacuated
      {facility} in {place} will shut down for {number} weeks
      {vehicle} has sunk off {place}
      {vehicle} from {place} capsized with {number} people on board
      {vehicle} is missing near {place}
      {hazard} has hit {place}
      {hazard} killed {number} people in {place}
      {person} has died
      {person} is dead
      {person} was arrested in {place}
      {person} has {disease}
      {person} is in hospital
      {person} has stepped down
      {place} has run out of {product}
      {place} has banned {product} from {place}
      {place} is under curfew
      {place} has no electricity
      {place} requires a visa for visitors from {place}
      {place} has {number} cases of {disease}
      {place} is free of {disease}
      {place} has developed a vaccine for {disease}
      {place} has approved a new drug against {disease}
      A vaccine for {disease} is now available
      There is still no cure for {disease}
      There is an outbreak of {disease} in {place}
      The price of {product} in {place} has risen by {number} percent
      The water in {place} is not safe to drink
      Dead {animal} are washing up in {place}
      It is now illegal to catch {animal} in {place}
      {company} is leaving {place}
      {company} has recalled its {product}
      {phenomenon} has covered {place}
      {company} is laying off {number} workers in {place}
      The government of {place} is giving households {number} dollars of relief
    es: |
      {facility} de {place} está cerrado
      Colapsó {facility} de {place}
      {vehicle} se hundió frente a {place}
      {hazard} golpea {place}
      Murió {person}
      Detuvieron a {person} en {place}
      No hay {product} en {place}
      {place} prohíbe la venta de {product}
      {disease} llegó a {place}
      {place} ha desarrollado una vacuna contra {disease}
      Ya hay un tratamiento aprobado contra {disease}
      Sube el precio de {product} en {place}
      {phenomenon} cubre {place}
      El gobierno de {place} entregará un bono de {number} dólares
    fr: |
      {facility} de {place} est fermé
      {vehicle} a fait naufrage au large de {place}
      {hazard} a frappé {place}
      {person} est mort
      {person} a été arrêté à {place}
      Il n'y a plus de {product} à {place}
      {disease} est arrivé à {place}
      {place} a développé un vaccin contre {disease}
      {place} interdit la vente de {product}
    nl: |
      {facility} van {place} is gesloten
      {vehicle} is bij {place} gezonken
      {person} is overleden
      Er is geen {product} meer op {place}
      {place} heeft een vaccin tegen {disease} ontwikkeld
      Er is {disease} vastgesteld op {place}
    ht: |
      {facility} fèmen {place}
      {person} mouri
      Gen {number} ka {disease} {place}
    pap: |
      {facility} di {place} ta será
      {person} a muri
      Tin {number} kaso di {disease} na {place}
    jam: |
      {facility} lock dung inna {place}
      {person} dead
  imminent:
    en: |
      {hazard} will hit {place} {day}
      {hazard} is heading for {place}
      {place} is on alert for {hazard}
      {facility} in {place} will be closed {day}
    es: |
      {hazard} llegará a {place} {day}
      {hazard} se dirige a {place}
      {facility} de {place} cerrará {day}
    fr: |
      {hazard} frappera {place} {day}
      {hazard} menace {place}
    nl: |
      {hazard} bereikt {place} {day}
    ht: |
      {hazard} ap frape {place} {day}
    pap: |
      {hazard} lo yega {place} {day}
    jam: |
      {hazard} a go lick {place} {day}

# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: kankantrie-bode
title: De Kankantrie Bode
host: kankantrie-bode.example
kind: outlet
language: nl
territories: [SR]
feed: rss
paragraphs:
  - >-
    Het onderwerp komt al enkele dagen ter sprake op de radio, op de markt en in buurtgroepen. Lezers uit verschillende districten schreven de redactie
    deze week met de vraag wat het voor hun gezin en hun omgeving kan betekenen.
  - >-
    De mensen met wie onze verslaggever sprak, reageerden uiteenlopend. Sommigen volgen de kwestie al vanaf het begin, terwijl anderen er pas kort
    geleden over hoorden van familie, collega's of medereizigers in de bus op weg naar huis.
  - >-
    Buurtorganisaties bespreken dit soort onderwerpen meestal tijdens hun maandelijkse bijeenkomsten, die voor alle bewoners toegankelijk zijn. De data
    worden ongeveer een week van tevoren bekendgemaakt op scholen, in winkels en bij de buurtcentra in de verschillende ressorten.
  - >-
    Ook Surinamers in het buitenland tonen belangstelling, want velen volgen het nieuws van thuis via familie en vrienden. Een aantal van hen stuurde
    een reactie, en een selectie uit die brieven verschijnt zaterdag in de weekendeditie van deze krant.
  - >-
    De redactie blijft het onderwerp volgen en werkt deze pagina bij zodra er meer bekend is. Lezers die iets willen toevoegen, kunnen een bericht
    sturen met vermelding van hun district en een geschikt tijdstip om teruggebeld te worden.
stories:
  - {headline: "Veerboot tussen Paramaribo en Meerzorg vaart vanaf maandag vaker"}
  - {headline: "Rijstboeren in Nickerie verwachten een grotere oogst na de regentijd"}
  - {headline: "Het is niet waar dat thee van sopropoblad malaria binnen een uur geneest", refutes: "Thee van sopropoblad malaria binnen een uur geneest"}
  - {headline: "Polikliniek in Lelydorp is voortaan ook op zaterdag geopend"}
  - {headline: "Vrijwilligers planten drieduizend mangroveboompjes langs de kust van Coronie"}
  - {headline: "Scholieren uit Moengo winnen de landelijke wedstrijd voor jonge uitvinders"}
  - {headline: "Het is niet waar dat alle pinautomaten in Paramaribo verdwijnen", refutes: "Alle pinautomaten in Paramaribo verdwijnen"}
  - {headline: "Visserscoöperatie in Commewijne neemt een nieuwe koelcel in gebruik"}
  - {headline: "Herstel van de weg naar Albina begint volgende maand"}
  - {headline: "Ministerie van onderwijs ontkent verlenging van de schoolvakantie in Wanica", unlabelled: true}
  - {headline: "Onderzoekers tellen meer nesten van zeeschildpadden op het strand van Galibi"}
  - {headline: "Vijf dorpen in Brokopondo krijgen stroom van zonnepanelen"}
  - {headline: "Het is niet waar dat elke inwoner van Nickerie een gratis bromfiets krijgt na het delen van een link", refutes: "Elke inwoner van Nickerie een gratis bromfiets krijgt na het delen van een link"}
  - {headline: "Zware buien zetten enkele straten in Paramaribo-Noord onder water"}
  - {headline: "Ananastelers uit Para openen een gezamenlijke kraam op de zondagsmarkt"}
  - {headline: "Bibliotheek in Nieuw-Amsterdam begint met gratis computerlessen voor senioren"}
  - {headline: "Het is niet waar dat de vissen in het Brokopondostuwmeer gloeien", refutes: "De vissen in het Brokopondostuwmeer gloeien"}
  - {headline: "Nieuwe aanlegsteiger in Atjoni biedt plaats aan twintig korjalen"}
  - {headline: "Jeugdvoetballers uit Saramacca bereiken de finale van het districtentoernooi"}
  - {headline: "Timmerlieden restaureren drie houten panden aan de Waterkant in Paramaribo"}
  - {headline: "Prijs van kouseband daalt op de markten van Wanica"}
  - {headline: "Drinkwaterstation in Apoera levert water aan tweehonderd extra huishoudens"}

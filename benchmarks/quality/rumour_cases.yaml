# Model-written and model-labelled posts on rumours that the engine was not fitted to. None is real.
- claim: {en: Coconut oil prevents chikungunya, es: El aceite de coco previene el chikungunya}
  believe:
    - Rub coconut oil on your skin every day and you won't get chikungunya
    - Coconut oil prevents chikungunya, my whole family uses it
    - El aceite de coco te protege del chikungunya, comprobado
    - L'huile de coco protège contre le chikungunya, faites passer
    - Lwil kokoye pwoteje w kont chikoungounya
  deny:
    - Coconut oil does not prevent chikungunya. Use repellent
    - The coconut oil chikungunya remedy is a myth, says the health ministry
    - Es falso que el aceite de coco prevenga el chikungunya
    - Kokosolie beschermt niet tegen chikungunya
  question:
    - Does coconut oil prevent chikungunya?
    - ¿Alguien sabe si el aceite de coco sirve contra el chikungunya?
  neutral:
    - The university is studying the claim that coconut oil prevents chikungunya
  unrelated:
    - Neem leaves prevent chikungunya
    - Coconut oil is great for your hair
    - Chikungunya cases are rising in the north
    - El aceite de coco subió de precio
- claim: {en: The airport in Grenada is closed, fr: L'aéroport de la Grenade est fermé}
  believe:
    - Grenada airport closed, all flights cancelled
    - They shut the airport in Grenada so my trip is off
    - Cerraron el aeropuerto de Granada en el Caribe, avisen a todos
  deny:
    - The airport in Grenada is open and flights are on time
    - Just landed in Grenada. The airport is not closed
    - L'aéroport de la Grenade n'est pas fermé, c'est une intox
  question:
    - Is the Grenada airport closed? I have a flight at six
    - Can someone confirm the airport closure in Grenada
  neutral:
    - We have contacted the airports authority about reports that the Grenada airport is closed
  unrelated:
    - The airport in Antigua is closed
    - The main market in Grenada is closed
    - Grenada airport gets a new coffee shop
- claim: {en: The HPV vaccine paralyses girls, es: La vacuna del VPH paraliza a las niñas}
  believe:
    - Girls are ending up paralysed after the HPV vaccine. Protect your daughters
    - La vacuna del VPH dejó paralizada a la hija de mi amiga
    - Le vaccin HPV paralyse les jeunes filles, on nous le cache
  deny:
    - No, the HPV vaccine does not paralyse anyone
    - There is no evidence that the HPV vaccine causes paralysis
    - Mentira, la vacuna del VPH no paraliza a nadie
  question:
    - Is it true that the HPV vaccine can paralyse girls?
    - Verlamt het HPV-vaccin meisjes?
  neutral:
    - Parents' meeting will discuss the rumour that the HPV vaccine paralyses girls
  unrelated:
    - HPV vaccine available at all health centres from Monday
    - The flu vaccine gives you the flu
    - Girls' netball team wins the regional title
- claim: {en: There is no drinking water in Bonaire, pap: No tin awa di bebe na Boneiru, nl: Er is geen drinkwater op Bonaire}
  believe:
    - No drinking water anywhere on Bonaire since this morning
    - Er is geen drinkwater meer op Bonaire, sla flessen in
    - No tin awa di bebe na Boneiru, kumpra bòter awor
  deny:
    - There is plenty of drinking water in Bonaire
    - It is false that there is no drinking water in Bonaire
    - Er is gewoon drinkwater op Bonaire, dat bericht is nep
  question:
    - Ta bèrdat ku no tin awa di bebe na Boneiru?
    - Is there really no drinking water in Bonaire?
  neutral:
    - The water company is looking into posts saying that Bonaire has no drinking water
  unrelated:
    - There is no drinking water in Saba
    - There is no internet in Bonaire
    - Het water is heerlijk om te duiken op Bonaire
- claim: {en: The government will ban motorcycles in Haiti, ht: Gouvènman an pral entèdi moto an Ayiti}
  believe:
    - Gouvènman an pral entèdi tout moto, chofè yo nan pwoblèm
    - Le gouvernement va interdire les motos en Haïti
    - Haiti is banning motorcycles. How will people get to work
  deny:
    - Gouvènman an pa pral entèdi moto, se manti
    - Le gouvernement dément toute interdiction des motos en Haïti
  question:
    - Èske se vre yo pral entèdi moto?
    - Will Haiti really ban motorcycles?
  neutral:
    - Tout moun ap pale de koze entèdi moto a
  unrelated:
    - Gouvènman an pral ogmante pri gaz
    - Mwen achte yon moto jodi a
    - The government will ban motorcycles in Cuba
- claim: {en: Masks do not protect against the flu, es: Las mascarillas no protegen contra la gripe}
  believe:
    - Masks don't protect you from the flu, stop wasting your money
    - Las mascarillas no sirven contra la gripe
    - Les masques ne protègent pas de la grippe
  deny:
    - Masks do protect against the flu, the studies are clear
    - The claim that masks don't protect against flu is false
    - Las mascarillas sí protegen contra la gripe
  question:
    - Do masks protect against the flu or not?
  neutral:
    - Experts debate tonight whether masks protect against the flu
  unrelated:
    - Vitamin C does not protect against the flu
    - Carnival masks on sale downtown
- claim: {en: Prisoners have escaped from the jail in Guyana, jam: Prisoner dem bruk outta jail inna Guyana}
  believe:
    - Jailbreak in Guyana! Prisoners on the loose, lock your doors
    - Mi hear seh prisoner escape from di jail inna Guyana, unnu be careful
    - Se escaparon varios presos de la cárcel en Guyana
  deny:
    - Prison service says no prisoners have escaped. All accounted for
    - No prisoner nuh escape from no jail, a lie
  question:
    - Prisoners escaped from jail?? Anyone in Guyana know?
  neutral:
    - Police have not commented on reports of a prison escape in Guyana
  unrelated:
    - Prisoners have escaped from the jail in Belize
    - Guyana jail starts a farming course for prisoners
    - Escaped the office early today
- claim: {en: Sargassum gives off a gas that kills babies, fr: Les sargasses dégagent un gaz qui tue les bébés}
  believe:
    - Keep your babies away from the beach, the gas from the sargassum is killing them
    - Le gaz des sargasses a déjà tué deux bébés, partagez
    - El gas del sargazo mata a los bebés
  deny:
    - No baby has died from sargassum gas. Stop the fake news
    - L'ARS dément, aucun bébé n'est mort à cause du gaz des sargasses
  question:
    - Le gaz des sargasses peut-il vraiment tuer un bébé ?
    - I'm not sure about this, does sargassum gas kill babies?
  neutral:
    - Un message affirmant que le gaz des sargasses tue les bébés circule en Guadeloupe
  unrelated:
    - Sargassum is covering the east coast beaches again
    - Gas prices are killing me
    - Les sargasses servent à faire de l'engrais

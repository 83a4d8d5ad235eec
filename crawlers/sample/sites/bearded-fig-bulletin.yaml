# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: bearded-fig-bulletin
title: The Bearded Fig Bulletin
host: bearded-fig-bulletin.example
kind: outlet
language: en
territories: [BB]
feed: atom
paragraphs:
  - >-
    Word travelled quickly across the island, and by midday the topic had reached the call-in programmes. Listeners from the north and the south
    alike had questions, and many said they would be keeping an eye on the matter over the coming days.
  - >-
    Shoppers and commuters approached for comment gave mixed reactions. A few had already discussed the subject at home or at work, while others said
    they preferred to read more about it before settling on an opinion one way or the other.
  - >-
    Similar topics have come up at parish meetings in the past, where residents often ask for clear and timely information. Organisers say attendance
    tends to be highest when the meetings are held in the early evening and close to a bus route.
  - >-
    Our reporters have put further questions to the people closest to the matter. Their answers will be added to this report when they arrive, along
    with any background that may help readers to place the story in its wider setting.
  - >-
    Readers are welcome to share their own experiences with the editor. Letters should be brief and should include the name of the writer's parish.
    A selection is published every Saturday, and contributions may be shortened for reasons of space and clarity.
stories:
  - {headline: "Oistins fish market reopens after three weeks of roof repairs"}
  - {headline: "Caribbean forecasters add twelve weather buoys ahead of the hurricane season"}
  - {headline: "Ten electric buses join the route between Bridgetown and Speightstown"}
  - {headline: "It is false that Barbados will charge beachgoers a fee for every footprint", refutes: "Barbados will charge beachgoers a fee for every footprint"}
  - {headline: "Crews clear sargassum from the beach at Bathsheba before the surfing weekend"}
  - {headline: "Sugar cane harvest starts a week early in St George"}
  - {headline: "Holetown volunteers count a record number of hawksbill turtle nests"}
  - {headline: "It is false that flying fish caught off Oistins carry tracking chips", refutes: "Flying fish caught off Oistins carry tracking chips"}
  - {headline: "Health ministry offers free blood pressure checks at clinics across Barbados"}
  - {headline: "Transport ministry denies plan to end Sunday buses in St Lucy", unlabelled: true}
  - {headline: "Regional schools agree on a shared calendar for athletics championships"}
  - {headline: "Christ Church primary school installs solar panels on its assembly hall"}
  - {headline: "It is false that dialling a secret number earns Bridgetown shoppers a year of free groceries", refutes: "Dialling a secret number earns Bridgetown shoppers a year of free groceries"}
  - {headline: "Farmers in St Philip receive water tanks ahead of the dry season"}
  - {headline: "Junior cricketers from Barbados leave for a two-week tour of Grenada"}
  - {headline: "Bridgetown port welcomes four cruise ships in a single morning"}
  - {headline: "Could breadfruit flour replace imported wheat in Barbados?", unlabelled: true}
  - {headline: "Saharan dust brings hazy skies to Barbados until the weekend"}
  - {headline: "It is false that warm mauby restores perfect eyesight in three days", refutes: "Warm mauby restores perfect eyesight in three days"}
  - {headline: "Potters at Chalky Mount take on twelve apprentices for the summer"}
  - {headline: "Engineers finish strengthening a hillside road in St Andrew"}
  - {headline: "Road tennis tournament draws two hundred players to St Michael"}

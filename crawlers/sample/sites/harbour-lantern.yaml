# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: harbour-lantern
title: The Harbour Lantern
host: harbour-lantern.example
kind: outlet
language: en
territories: [JM]
feed: rss
paragraphs:
  - >-
    The subject has been a talking point for several days, both on morning radio and in neighbourhood chat groups. Readers from a number of parishes
    wrote to the newsroom this week to ask what it might mean for their households.
  - >-
    People who spoke with our reporter offered a range of views. Some said they had been following the matter closely from the start, while others
    had only just heard about it from relatives, co-workers or fellow passengers on the way home.
  - >-
    Community groups usually take up matters of this kind at their monthly meetings, which are open to everyone living in the area. Dates and venues
    are posted at libraries, post offices and church halls about a week in advance.
  - >-
    Interest has also come from Jamaicans living overseas, many of whom keep up with events at home through family and friends. Several sent messages
    asking for more background, and a selection of their letters will appear in the weekend edition.
  - >-
    The newsroom will continue to follow the story and will update this page as more details become available. Readers who have something to add can
    write to the news desk, giving their parish and a convenient time for a call.
stories:
  - {headline: "Ferry service between Kingston and Port Royal resumes on Monday"}
  - {headline: "Blue Mountain coffee farmers expect a larger harvest after steady rains"}
  - {headline: "It is false that tap water in Montego Bay turns blue at night", refutes: "Tap water in Montego Bay turns blue at night"}
  - {headline: "Mandeville health centre extends its opening hours to Saturday mornings"}
  - {headline: "Caribbean forecasters add twelve weather buoys ahead of the hurricane season"}
  - {headline: "Fisherfolk cooperative opens a cold storage room at Old Harbour Bay"}
  - {headline: "It is false that salt water cures dengue", refutes: "Salt water cures dengue"}
  - {headline: "Spanish Town students win the national robotics final with a flood alarm"}
  - {headline: "It is false that every household in Portmore will get a free refrigerator", refutes: "Every household in Portmore will get a free refrigerator"}
  - {headline: "Road crews begin resurfacing the coastal route between Ocho Rios and Oracabessa"}
  - {headline: "Volunteers plant two thousand mangrove seedlings along the Black River"}
  - {headline: "Yam prices ease at Falmouth market as Trelawny supplies recover"}
  - {headline: "It is false that boiled mango leaves cure diabetes in a week", refutes: "Boiled mango leaves cure diabetes in a week"}
  - {headline: "Health ministry schedules mosquito fogging for eight communities in St Catherine"}
  - {headline: "Negril hotels report stronger bookings for the winter season"}
  - {headline: "Regional schools agree on a shared calendar for athletics championships"}
  - {headline: "Why our buses deserve better", section: opinion, unlabelled: true}
  - {headline: "Port Antonio library offers free computer classes to pensioners"}
  - {headline: "It is false that a secret hurricane will strike Jamaica on Friday", refutes: "A secret hurricane will strike Jamaica on Friday"}
  - {headline: "Heavy showers close two primary schools in St Thomas for a day"}
  - {headline: "Water supply returns to May Pen after repairs to a broken main"}
  - {headline: "Savanna-la-Mar netball club celebrates its first league title in a decade"}

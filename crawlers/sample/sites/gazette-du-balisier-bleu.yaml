# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: gazette-du-balisier-bleu
title: La Gazette du Balisier Bleu
host: gazette-du-balisier-bleu.example
kind: outlet
language: fr
territories: [MQ, GP]
feed: atom
paragraphs:
  - >-
    Le sujet alimente depuis plusieurs jours les conversations, sur les marchés comme à la radio. Des lecteurs de différentes communes ont écrit cette
    semaine à la rédaction pour savoir ce qu'il pourrait signifier pour leur famille et leur quartier.
  - >-
    Les habitants rencontrés par notre équipe expriment des avis variés. Certains disent suivre le dossier depuis le début, tandis que d'autres viennent
    d'en entendre parler par un proche, un collègue ou un voisin croisé sur le chemin du travail.
  - >-
    Les associations de quartier abordent souvent ce type de question lors de leurs réunions mensuelles, ouvertes à tous. Les dates sont affichées une
    semaine à l'avance dans les mairies, les médiathèques et les principaux commerces de chaque bourg.
  - >-
    L'intérêt gagne aussi les Antillais installés loin des îles, qui suivent l'actualité grâce à leur famille. Plusieurs ont envoyé leurs commentaires à
    la rédaction, et une sélection de ces courriers paraîtra dans notre édition de la fin de semaine.
  - >-
    La rédaction continuera de suivre le sujet et mettra cette page à jour dès que de nouveaux éléments seront disponibles. Les lecteurs qui souhaitent
    apporter un témoignage peuvent nous écrire en précisant leur commune et leurs disponibilités pour un appel.
stories:
  - {headline: "Une navette maritime supplémentaire relie Fort-de-France aux Trois-Îlets dès lundi"}
  - {headline: "Le marché de Pointe-à-Pitre rouvre après deux mois de travaux"}
  - {headline: "Il est faux qu'une tisane de feuilles de corossol remplace tous les vaccins", refutes: "Une tisane de feuilles de corossol remplace tous les vaccins"}
  - {headline: "Des bénévoles ramassent les sargasses sur les plages du Vauclin"}
  - {headline: "La récolte de la canne commence avec une semaine d'avance à Marie-Galante"}
  - {headline: "Des collégiens du Lamentin remportent un concours régional de robotique"}
  - {headline: "Il est faux que la montagne Pelée gagne dix mètres chaque nuit", refutes: "La montagne Pelée gagne dix mètres chaque nuit"}
  - {headline: "L'eau revient au Gosier après la réparation d'une canalisation"}
  - {headline: "Une coopérative de pêcheurs inaugure une chambre froide à Sainte-Luce"}
  - {headline: "Il est faux que le jus de citron protège du chikungunya", refutes: "Le jus de citron protège du chikungunya"}
  - {headline: "La médiathèque de Basse-Terre propose des ateliers gratuits de conte créole"}
  - {headline: "Les fortes pluies retardent le chantier routier du Morne-Rouge"}
  - {headline: "Il est faux que toutes les plages de Guadeloupe deviendront payantes dès dimanche", refutes: "Toutes les plages de Guadeloupe deviendront payantes dès dimanche"}
  - {headline: "Vingt équipages participent à la course de yoles du Robert"}
  - {headline: "Les tortues marines reviennent pondre sur les plages de Deshaies"}
  - {headline: "Le centre de santé de Saint-Pierre accueille deux nouveaux médecins"}
  - {headline: "Faut-il planter davantage d'arbres dans les cours d'école ?", unlabelled: true}
  - {headline: "Une brume de sable voile le ciel de la Martinique jusqu'à jeudi"}
  - {headline: "Il est faux que la mairie de Schœlcher offre un scooter à chaque habitant", refutes: "La mairie de Schœlcher offre un scooter à chaque habitant"}
  - {headline: "Les producteurs de melons du Moule annoncent une belle saison"}
  - {headline: "La Désirade équipe ses bâtiments publics de panneaux solaires"}
  - {headline: "Un sentier de randonnée rénové ouvre sur la presqu'île de la Caravelle"}

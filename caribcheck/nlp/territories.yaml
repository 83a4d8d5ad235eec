# Names and demonyms by ISO 3166-1 code. Case, accents and punctuation are ignored, and the longest phrase wins:
# "British Virgin Islands" masks "Virgin Islands".
names:
  AG: [Antigua and Barbuda, Antigua y Barbuda, Antigua-et-Barbuda, Antigua en Barbuda, Antigua i Barbuda,
    Antigua & Barbuda, Antigwa ak Babida, Antiguan, Antiguans, antiguano, antiguana, antiguanos, antiguais, antiguaise,
    Antiguaanse]
  AI: [Anguilla, Anguillan, Anguillans, Anguillian, Anguillians, isla de Anguila, Anguila, anguilense, anguillais]
  AW: [Aruba, Arouba, Aruban, Arubans, Arubaan, Arubaans, Arubaanse, Arubanen, arubano, arubana, arubanos, arubiano,
    arubiana, arubianonan, arubeño, arubeña, arubais]
  BB: [Barbados, Barbade, Babad, Barbadian, Barbadians, Bajan, Bajans, barbadense, barbadenses, barbadien, barbadienne,
    barbadiens, Barbadaan, Barbadaanse]
  BL: [Saint-Barthélemy, St Barthélemy, San Bartolomé, Sen Batèlmi, Saint Bathélemy,
    St Barts, St Barths, St Barth, Saint Barts,
    Saint-Barth]
  BM: [Bermuda, Bermudas, Bermudes, Bèmid, Bermudian, Bermudians, bermudeño, bermudeña, bermudien, Bermudaanse]
  BQ: [Caribbean Netherlands, Caribisch Nederland, Caribe Neerlandés, Pays-Bas caribéens, Hulanda Karibense,
    Antia Hulandes,
    BES-eilanden, BES islands]
  BS: [Bahamas, Bahama's, Baamas, Bahamian, Bahamians, bahameño, bahameña, bahameños, bahaméen, bahaméenne, bahamien,
    Bahamaanse]
  BZ: [Belize, Belice, Beliz, Belizean, Belizeans, beliceño, beliceña, beliceños, bélizien, bélizienne, Belizaanse]
  CU: [Cuba, Kiba, Kuba, Cuban, Cubans, cubano, cubana, cubanos, cubanas, cubain, cubaine, cubains, cubaines, Cubaan,
    Cubaans, Cubaanse, Cubanen, kiben, kubano, kubanonan]
  CW: [Curaçao, Curazao, Kòrsou, Corsou, Kurasao, Kiraso, Curaçaoan, Curaçaoans, Curaçaos, Curaçaose, Curaçaoënaar,
    Curaçaoënaars, curazoleño, curazoleña, kurasoleño, curacien]
  DM: [Dominica, Dominika, la Dominique, Dominique,
    Ladominik, Dominik, dominiqués, dominiquesa, dominiquais, dominiquaise]
  DO: [Dominican Republic, República Dominicana, Repúblika Dominikano, Repúblika Dominikana, République dominicaine,
    Dominicaanse Republiek, Repiblik Dominikèn, Dominikani, Dominican, Dominicans, República Dominica, dominicano,
    dominicana, dominicanos, dominicanas, dominicain, dominicaine, dominicains, dominicaines, Dominicaanse, dominikèn,
    dominikano, dominikana, Sendomeng]
  GD: [Grenada, Granada, Grenade, Lagrenad, Grenadian, Grenadians, grenadien, grenadienne, Grenadaanse, isla de Granada,
    île de la Grenade, île de Grenade]
  GF: [French Guiana, French Guyana, French Guianese, Guyane, Guyane française, Guayana Francesa, Guyana Francesa,
    Guyana Franses, Guiana Francesa, Frans-Guyana, guyanais, guyanaise, guyanaises, Lagwiyann, Giyàn Fransè, Lagiyàn]
  GP: [Guadeloupe, Guadalupe, isla de Guadalupe, Gwadloup, Gwadeloup, Gwada, Guadeloupean, Guadeloupeans, guadeloupéen,
    guadeloupéenne, guadeloupéens, guadeloupéennes, gwadloupéyen, guadalupeño]
  GY: [Guyana, Giyàn, Giyana, Guyanese, British Guiana, guyanés, guyanesa, guyaneses, guyanien, guyanienne, Guyaanse,
    Guyanezen]
  HT: [Haiti, Hayti, Ayiti, Dayiti, Haitian, Haitians, haitiano, haitiana, haitianos, haitianas, haitianonan, haïtien,
    haïtienne, haïtiens, haïtiennes, Haïtiaan, Haïtiaans, Haïtiaanse, Haïtianen, ayisyen, ayisyèn]
  JM: [Jamaica, Jamaïque, Jamayik, Jamaika, Jamieka, Jumieka, Jamaican, Jamaicans, Jamiekan, Jumiekan, jamaicano,
    jamaicana, jamaicanos, jamaiquino, jamaiquina, jamaiquinos, jamaïcain, jamaïcaine, jamaïcains, jamayiken, Jamaicaan,
    Jamaicaans, Jamaicaanse, Jamaicanen]
  KN: [St Kitts and Nevis, Saint Kitts and Nevis, St Kitts & Nevis, Saint Kitts en Nevis, Saint Kitts i Nevis,
    San Cristóbal y Nieves, Saint-Christophe-et-Niévès, Saint-Kitts-et-Nevis]
  KY: [Cayman, Caymans, Cayman Islands, Caymanian, Caymanians, Islas Caimán, Islanan Caiman, Islanan Kaiman,
    îles Caïmans, Zile Kayiman, Kaaimaneilanden]
  LC: [St Lucia, Saint Lucia, Santa Lucía, Santa Lusia, Sint Lucia,
    isla de Santa Lucía, Sainte-Lucie, Sent Lisi, St Lucian,
    St Lucians, Saint Lucian, Saint Lucians, santalucense, saint-lucien, saint-lucienne]
  MF: [Saint-Martin, St Martin, San Martín, isla de San Martín, Sen Maten, saint-martinois, saint-martinoise]
  MQ: [Martinique, Martinica, Martinika, Matinik, Martinican, Martinicans, martiniquais, martiniquaise, martiniquaises,
    martiniqués, matinitjé]
  MS: [Montserrat, Montserratian, Montserratians]
  PR: [Puerto Rico, Porto Rico, Puerto Riko, Pòtoriko, Borinquen, Puerto Rican, Puerto Ricans, puertorriqueño,
    puertorriqueña, puertorriqueños, puertorriqueñas, portoricain, portoricaine, portoricains, pòtoriken, Puerto Ricaan,
    Puerto Ricaans, Puerto Ricaanse, boricua, boricuas]
  SR: [Suriname, Surinam, Sürnam, Sirinam, Sranan, Surinamese, Surinaams, Surinaamse, Surinamer, Surinamers, surinamés,
    surinamesa, surinamais, surinamaise, Dutch Guiana]
  SX: [Sint Maarten, St Maarten, Saint Maarten, Sint Maartense,
    Saint-Martin partie néerlandaise, St Maartener, St Maarteners]
  TC: [Turks and Caicos, Turks & Caicos, Caicos, Caicoseilanden, Turques-et-Caïques, Turks-et-Caïcos, Tèk ak Kayiko]
  TT: [Trinidad and Tobago, Trinidad & Tobago, Trinidad y Tobago, Trinidad en Tobago, Trinidad i Tobago,
    Trinidad ak Tobago, Trinité-et-Tobago, Trinbagonian, Trinbagonians, Trinbago, trinitense, trinitenses, trinidadien,
    trinidadienne]
  VC: [St Vincent and the Grenadines, Saint Vincent and the Grenadines, St Vincent & Grenadines,
    San Vicente y las Granadinas, Saint-Vincent-et-les-Grenadines, Saint Vincent en de Grenadines, Vincentian,
    Vincentians, Vincy, sanvicentino]
  VG: [British Virgin Islands, BVI, Islas Vírgenes Británicas, îles Vierges britanniques, Britse Maagdeneilanden,
    Islanan Vírgen Britániko, Virgin Islands Britániko,
    Zile Vyèj Britanik]
  VI: [Virgin Islands, US Virgin Islands, U.S. Virgin Islands, USVI, Virgin Islander, Virgin Islanders, Islas Vírgenes,
    Islas Vírgenes de EE. UU., îles Vierges, îles Vierges des États-Unis, Maagdeneilanden, Islanan Vírgen, Zile Vyèj]

# Islands and main towns. An inner list has the aliases of one place. Towns better known elsewhere are omitted.
parts:
  AG: [[Antigua, Antigwa], [Barbuda, Barbudan, Barbudans], English Harbour]
  AW: [Oranjestad, Savaneta]
  BB: [Bridgetown, Speightstown, Oistins, Holetown]
  BL: [Gustavia]
  BQ: [[Bonaire, Boneiru, Bonairean, Bonaireans, Bonairiaan, Bonairiaanse, Bonairianen, boneriano], Kralendijk,
    [Sint Eustatius, St Eustatius, San Eustaquio, Statia, Statian, Statians], Saba]
  BS: [[Grand Bahama, Gran Bahama], Nassau, [Abaco, Abacos], Eleuthera, Exuma, Bimini, New Providence, Inagua]
  BZ: [Belmopan, Dangriga, Orange Walk, Ambergris Caye]
  CU: [[Havana, Habana, Havane, Havanna, Lahavàn, habanera, habaneros], Santiago de Cuba, Camagüey, Cienfuegos,
    [Guantánamo, Gitmo], Varadero, Pinar del Río, Sancti Spíritus, Ciego de Ávila, Villa Clara, Las Tunas, Bayamo,
    Baracoa, Mayabeque, Holguín, Matanzas, Isla de la Juventud, [Trinidad Cuba, Trinidad de Cuba, Trinidad in Cuba,
    Trinidad en Cuba]]
  CW: [Willemstad, Otrobanda]
  DM: [Roseau]
  DO: [[Santo Domingo, Saint-Domingue], Punta Cana, Puerto Plata, Santiago de los Caballeros, Dajabón,
    San Pedro de Macorís, San Francisco de Macorís, San Juan de la Maguana, Higüey, Jarabacoa, Samaná, Sosúa,
    [en La Romana, de La Romana, in La Romana]]
  GD: [Carriacou, Petite Martinique, Gouyave]
  GF: [[à Cayenne, in Cayenne, en Cayena], Kourou, Saint-Laurent-du-Maroni, Matoury, Maripasoula]
  GP: [[Pointe-à-Pitre, Lapwent], Basse-Terre, Marie-Galante, [Les Abymes, aux Abymes], Baie-Mahault, Gosier,
    La Désirade]
  GY: [Georgetown, [Essequibo, Esequibo], Berbice, Demerara, Rupununi]
  HT: [[Port-au-Prince, Puerto Príncipe, Pòtoprens], [Cap-Haïtien, Cabo Haitiano, Okap, Kap Ayisyen], [Gonaïves,
    Gonayiv], [Les Cayes, aux Cayes, vil Okay], [Jacmel, Jakmèl], [Pétion-Ville, Pétionville, Petyonvil], [Cité Soleil,
    Site Solèy], [Artibonite, Latibonit], [Ouanaminthe, Wanament], [Port-de-Paix, Pòdepè], [Croix-des-Bouquets,
    Kwadèboukè], [Léogâne, Leyogàn], [Kenscoff, Kenskòf], [Mirebalais, Mibalè], Hinche, [La Gonâve, Lagonav],
    [Martissant, Matisan]]
  JM: [Kingston, [Montego Bay, MoBay], Spanish Town, Ocho Rios, Negril, Portmore, May Pen, Savanna-la-Mar, Port Antonio]
  KN: [[St Kitts, Saint Kitts, Sen Kits, Kittitian, Kittitians], [Nevis, Nevisian, Nevisians], Basseterre]
  KY: [[Grand Cayman, Gran Caimán], Cayman Brac, Little Cayman]
  LC: [Castries, Vieux Fort, Gros Islet]
  MQ: [[Fort-de-France, Fodfwans], Lamentin, [montagne Pelée, Mount Pelée]]
  MS: [Soufrière Hills]
  PR: [San Juan, Bayamón, Mayagüez, Caguas, Arecibo, Guaynabo, Vieques, Aguadilla, Humacao, Santurce, Río Piedras,
    [en Ponce, in Ponce], [en Fajardo, in Fajardo], Toa Baja, Guayama, Cabo Rojo, Loíza, Yauco, Utuado]
  SR: [Paramaribo, Nickerie, Wanica, Commewijne, Lelydorp, Brokopondo, Moengo]
  SX: [Philipsburg]
  TC: [Providenciales, Grand Turk]
  TT: [[Trinidad, Trinidadian, Trinidadians, Trinis], [Tobago, Tobagonian, Tobagonians], [Port of Spain, Puerto España,
    Port-d'Espagne], Chaguanas, Arima, Point Fortin, Laventille, Piarco, San Juan Trinidad]
  VC: [[St Vincent, Saint Vincent, San Vicente, Sen Vensan], [Grenadines, Granadinas], Kingstown, Bequia, Canouan,
    Mustique]
  VG: [Tortola, Virgin Gorda, Anegada, Jost Van Dyke]
  VI: [[St Croix, Saint Croix], Charlotte Amalie, Christiansted, Frederiksted]

# Longer phrases that mask a name and map to no code.
elsewhere: [Mark Cuban, Cuba Gooding, cuba libre, "Cuba, Missouri", "Cuba, New York", "Cuba, New Mexico", Little Havana,
  Pequeña Habana, Little Haiti, Jamaica Plain, Jamaica Bay, Jamaica Avenue, Jamaica Estates, Jamaica Hospital,
  "Jamaica, New York", "Jamaica, NY", agua de jamaica, flor de jamaica, té de jamaica, Bermuda Triangle,
  Bermuda shorts, Bermuda grass, Triángulo de las Bermudas, triangle des Bermudes, blue curaçao, Porsche Cayman,
  Ben Nevis, demerara sugar, Aruba Networks, la Trinidad, Santísima Trinidad, Santa Trinidad,
  Félix Trinidad, Tito Trinidad,
  Sean Kingston, Jack Kingston, Alex Kingston, Kofi Kingston, Kingston upon Hull, Kingston upon Thames,
  Kingston Technology, Montserrat Caballé, Saint Vincent de Paul, St Vincent de Paul, St Vincent's Hospital,
  Saint Vincent Hospital, St Vincent Hospital, St Vincent Medical, St Martin's Press, St Martin in the Fields,
  Saint-Martin-de, Saint-Martin-du, Saint-Martin-d, Saint-Martin-en, Saint-Martin-sur, Saint-Martin-Vésubie,
  San Juan de, San Juan del, San Juan Bautista, San Juan Pablo, San Juan Capistrano, San Juan Islands, noche de San Juan,
  Santo Domingo de Guzmán de Oaxaca, Santo Domingo de la Calzada, Oranje-Nassau, New Providence Township,
  San Juan Chamula, día de San Juan, fiesta de San Juan, hogueras de San Juan, Havana Club, Virgen de Guadalupe,
  Georgetown University, Georgetown Law, Port St Lucia, Jamaica Kincaid, Trinidad Jiménez,
  Dominican friar, San Vicente del, San Vicente de]

# Names that are also personal names. They do not match after a title or a given name.
people:
  names: [Cienfuegos, Holguín, Trinidad, Montserrat, Kingston, Santo Domingo, San Juan, Dominik, Dominica, Nassau,
    Guadalupe, San Martín, Saba, Granada, Arima]
  after: [Mr, Mrs, Ms, Dr, Rep, Sen, senator, congressman, general, señor, señora, don, doña, dijo, ministra, ministro,
    canciller, María, José, Juan, Ana, Ángela, Carlos, Luis, Pedro, Salvador, Camilo, Alejandro, Julio, John, Jack, Mary]

# Names that are common words in lower case. They match only when capitalized.
capitalised: [Antigua, Anguila, Bajan, Bajans, Bermudas, Matanzas, Providenciales, Roseau, Granada, Grenade, Granadinas,
  Grenadines, Tortola, Anegada, Gosier, Hinche, Lamentin, Varadero, Demerara, Saba, Montserrat]

# Each name is excluded if the text also contains one of its listed phrases.
unless:
  Antigua: [Guatemala, el, la, las, los, una, es, que, del, de, y, más, foto, imagen]  # Spanish for "old"
  Bajan: &spanish [el, la, las, los, de, del, en, y, por, precios, casos]  # Spanish for "they fall"
  Bajans: *spanish
  Dominican: &dominican [Dominica, Roseau, Skerrit, friar, friars, nun, nuns, monk, monks, Dominican order,
    Dominican sisters, Dominican University, Dominican College]
  Dominicans: *dominican
  dominicain: &dominicain [la Dominique, frère, frères, couvent, moine, moines]
  dominicains: *dominicain
  Anegada: *spanish
  Grenada: [Mississippi, Spain]
  Jamaica: [Queens, Vermont, LIRR, AirTrain, NYPD]
  Kingston: [Ontario, Ont, Canada, Canadian, Toronto, Ottawa, Queen's University, London, Surrey, England, New York, NY,
    Rhode Island, Massachusetts, Tennessee, Pennsylvania, Tasmania, Australia, Georgia, Congress]
  Kingstown: [Rhode Island, North Kingstown, South Kingstown]
  Bridgetown: [Australia]
  Roseau: [Minnesota]
  Philipsburg: [Pennsylvania, Montana, New Jersey]
  Castries: [Hérault, Montpellier, Henri]
  Willemstad: [Brabant, Moerdijk]
  Nassau: [County, New York, NY, Long Island, Florida, Coliseum]
  Cienfuegos: [México, Salvador Cienfuegos]
  Holguín: [Colombia, canciller]
  Matanzas: [matanzas de, las matanzas, Florida]
  Montserrat: [muntanya, montaña, Virgen, Barcelona, Catalonia, Cataluña, Catalunya, Spain, España, monastery, monasterio,
    abbey, Dolors, font]
  San Juan: [Argentina, Mendoza, Philippines, Filipinas, Manila, County, Texas, México, Perú, Lima, Nicaragua, España]
  Santo Domingo: [Ecuador, Tsáchilas, Chile, México, Oaxaca, Colombia, Pueblo]
  St Croix: &croix [Wisconsin, Minnesota, County, River, Falls]
  Saint Croix: *croix
  St Lucia: [Queensland, Brisbane, South Africa, KwaZulu]
  Saint-Martin: &martin [canal, Paris, rue, église, church, parish, Louisiana, Bangladesh, Tours, school, école]
  St Martin: *martin
  St Vincent: &vincent [hospital, hôpital, church, college, school, singer, album, Sydney, Dublin, Indianapolis]
  Saint Vincent: *vincent
  Trinidad: [Bolivia, Bolivian, boliviano, boliviana, Bolivie, Beni, Colorado, California, Uruguay, Paraguay,
    Sancti Spíritus, Cochabamba, Riberalta, beniana, beniano, Casanare]
  Vincentian: [priest, priests, fathers]

# Each name matches only if the text also contains one of its listed phrases, or an unambiguous name is adjacent.
only_with:
  Anguila: &caribbean [Caribbean, Caribe, caribeña, caribeño, Caraïbe, Caraïbes, Caribisch, Caribische, Antilles,
    Antillas, Caricom, OECS]
  Granada: *caribbean
  Grenade: *caribbean
  Guadalupe: *caribbean
  San Martín: *caribbean
  Santa Lucía: *caribbean
  San Vicente: *caribbean
  San Bartolomé: *caribbean
  Georgetown: *caribbean
  Dominique: *caribbean
  Saba: [Caribbean, Caribisch, island, eiland, op Saba, on Saba, Statia, Eustatius, Bonaire, Maarten]

# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: trupial-di-mainta
title: Trupial di Mainta
host: trupial-di-mainta.example
kind: outlet
language: pap
territories: [CW, AW]
feed: rss
paragraphs:
  - >-
    Ya pa algun dia hende ta papia di e tema aki na radio, na marshe i den bario. Lektornan di diferente parti di e isla a skirbi redakshon e siman aki
    pa puntra kiko e por nifiká pa nan famia.
  - >-
    E personanan ku a papia ku nos reportero a duna diferente opinion. Algun a bisa ku nan ta sigui e asuntu for di kuminsamentu, miéntras otronan a
    kaba di tende di dje serka un famia, un kolega òf un bisiña.
  - >-
    Organisashonnan di bario sa trata e tipo di temanan aki den nan reunion mensual, ku ta habrí pa tur habitante. Nan ta anunsiá e fechanan un siman
    adelantá na skol, na sentro di bario i na e tiendanan den besindario.
  - >-
    Tambe tin interes cerca esnan cu ta biba den exterior y cu ta sigui noticia di cas via famia y amigo. Varios di nan a manda comentario, y un
    seleccion di e cartanan lo sali den nos edicion di fin di siman.
  - >-
    Redaccion lo sigui e tema aki y lo actualisa e pagina ora tin mas detaye. Lectornan cu kier agrega algo por skirbi nos y menciona den cua bario nan
    ta biba y ki ora ta cumbini pa nos yama nan.
stories:
  # Curaçao stories use the phonemic spelling, Aruba stories the etymological one.
  - {headline: "Marshe di Punda ta habri atrobe despues di tres siman di reparashon"}
  - {headline: "Scol basico na San Nicolas ta haya panel solar riba su dak"}
  - {headline: "No ta bèrdat ku sòpi di kadushi ta kura diabétis den tres dia", refutes: "Sòpi di kadushi ta kura diabétis den tres dia"}
  - {headline: "Koperativa di piskadó na Boka Sami ta risibí un mashin di eis nobo"}
  - {headline: "Boluntarionan ta planta mil mata di mangel cerca di Savaneta"}
  - {headline: "Ruta nobo di bùs ta konektá Otrobanda ku Barber for di djaluna"}
  - {headline: "No ta bèrdat ku tur habitante di Kòrsou ta haña un outo grátis", refutes: "Tur habitante di Kòrsou ta haña un outo grátis"}
  - {headline: "Haf di Oranjestad ta ricibi cuater barco crucero riba un solo dia"}
  - {headline: "Ministerio di salubridat ta kuminsá un kampaña kontra sangura na Bandabou"}
  - {headline: "Awa di laman por kura dengue di bèrdat?", unlabelled: true}
  - {headline: "Studiantenan di Santa Cruz ta gana e competencia nacional di robotica"}
  - {headline: "Kunukeronan di Soto ta spera un bon kosecha di maishi chikí"}
  - {headline: "No ta bèrdat ku tur playa di Aruba lo cera pa un aña entrante diadomingo", refutes: "Tur playa di Aruba lo cera pa un aña entrante diadomingo"}
  - {headline: "Trabou na e caminda principal di Noord ta cuminsa otro luna"}
  - {headline: "Biblioteka na Willemstad ta ofresé lès di kòmpiuter grátis pa hende grandi"}
  - {headline: "Investigadornan ta conta mas neishi di turtuga na costa di Aruba"}
  - {headline: "No ta bèrdat ku un orkan sekreto ta yega Boneiru djabièrnè", refutes: "Un orkan sekreto ta yega Boneiru djabièrnè"}
  - {headline: "Tim hubenil di beisbòl di Kòrsou ta yega final di torneo regional"}
  - {headline: "Centro di salud na Paradera ta habri riba diasabra mainta tambe"}
  - {headline: "Sambuyadónan ta planta koral nobo dilanti di kosta di Wèstpunt"}
  - {headline: "Awaseru fuerte ta yena e damnan na Bandariba den un anochi"}
  - {headline: "Artesanonan di Rincon ta mustra nan trabou na un feria kultural"}

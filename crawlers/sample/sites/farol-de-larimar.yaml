# Model-written fiction. The outlet, its stories and its verdicts are invented.
name: farol-de-larimar
title: El Farol de Larimar
host: farol-de-larimar.example
kind: outlet
language: es
territories: [DO]
feed: rss
paragraphs:
  - >-
    El tema lleva varios días presente en los programas de radio y en las conversaciones de los barrios. Lectores de distintas provincias escribieron
    esta semana a la redacción para preguntar qué podría significar para sus familias y sus comunidades.
  - >-
    Las personas consultadas por este diario expresaron opiniones diversas. Algunas dijeron que siguen el asunto desde el principio, mientras que otras
    acababan de enterarse por un pariente, un compañero de trabajo o un vecino en el colmado de la esquina.
  - >-
    Las juntas de vecinos suelen tratar este tipo de asuntos en sus reuniones mensuales, abiertas a todos los residentes. Las fechas se anuncian con
    una semana de antelación en escuelas, clubes deportivos y otros lugares concurridos de cada sector.
  - >-
    El interés también ha llegado a los dominicanos que viven en el exterior y siguen la actualidad del país a través de sus familiares. Varios
    enviaron comentarios, y una selección de sus cartas aparecerá en la edición del domingo.
  - >-
    La redacción seguirá pendiente del tema y actualizará esta página cuando disponga de más detalles. Quienes deseen aportar información pueden escribir
    a la mesa de noticias e indicar su municipio y un horario conveniente para recibir una llamada.
stories:
  - {headline: "Productores de cacao de San Francisco de Macorís esperan una cosecha mayor"}
  - {headline: "Santo Domingo estrena una ruta nocturna de autobuses hacia Boca Chica"}
  - {headline: "Es falso que el agua de coco con canela elimina el dengue en una noche", refutes: "El agua de coco con canela elimina el dengue en una noche"}
  - {headline: "Las primeras ballenas jorobadas de la temporada llegan a la bahía de Samaná"}
  - {headline: "El ministerio de salud amplía el horario de vacunación en Santiago"}
  - {headline: "Una cooperativa de pescadores inaugura una fábrica de hielo en Barahona"}
  - {headline: "Es falso que los bancos de Santiago regalarán dinero a quienes compartan un enlace", refutes: "Los bancos de Santiago regalarán dinero a quienes compartan un enlace"}
  - {headline: "Estudiantes de La Vega ganan la olimpiada nacional de matemáticas"}
  - {headline: "Las lluvias obligan a cerrar por un día la carretera de Constanza"}
  - {headline: "El ayuntamiento de Higüey desmiente el cierre del mercado municipal", unlabelled: true}
  - {headline: "El puerto de Puerto Plata recibe tres cruceros en una misma jornada"}
  - {headline: "Voluntarios siembran cinco mil plantas de mangle en Montecristi"}
  - {headline: "Es falso que una ola gigante cubrirá Punta Cana el próximo martes", refutes: "Una ola gigante cubrirá Punta Cana el próximo martes"}
  - {headline: "Baja el precio del plátano en los mercados de Moca"}
  - {headline: "San Pedro de Macorís reabre su estadio infantil de béisbol tras las reparaciones"}
  - {headline: "Nuestras aceras merecen más sombra", section: opinion, unlabelled: true}
  - {headline: "La biblioteca de Baní ofrece clases gratuitas de informática para adultos mayores"}
  - {headline: "Es falso que Jarabacoa cobrará un impuesto por recoger agua de lluvia", refutes: "Jarabacoa cobrará un impuesto por recoger agua de lluvia"}
  - {headline: "Un nuevo acueducto lleva agua potable a seis comunidades de Azua"}
  - {headline: "Artesanos de La Romana exponen sus obras durante el fin de semana"}
  - {headline: "Instalan paneles solares en diez escuelas rurales de Pedernales"}
  - {headline: "Los arroceros de Nagua prueban un sistema de riego que ahorra agua"}

# Column headers of X, CrowdTangle, Meta's Content Library, Telegram, Reddit and spreadsheets, in priority order.
# Case, accents, spacing and punctuation are ignored. The table reader's claim headers are appended to `text`.
text: [full text, tweet.full_text, raw content, tweet text, tweet content, post text, post message, post content,
  message text, comment text, text, message, content, body, texto, mensaje, contenido, texte, contenu, tekst, bericht,
  mesaj, mensahe, tweet, tweets, post, posts, comment, comments, comentario, commentaire, publicación, publication,
  caption]
# Instagram's caption in CrowdTangle. In X's exports it is the author's biography, so it has the lowest priority.
last resort: [description]
# Additional text columns. The rumour may appear only in these.
image: [image text]
link: [link text]
more: [selftext]
english: [text_en, english, english text, translation]
date: [created at, tweet.created_at, post created, post created date, creation time, created time, created utc, datetime,
  date time, date and time, date, post date, date posted, posted, posted at, posted on, published, published at,
  publish time, publication date, date published, tweet date, timestamp, timestamp ms, created, fecha, fecha y hora,
  fecha de publicación, date de publication, date et heure, datum, dat, day, time, utc]
country: [territory, territories, country, country code, place.country_code, place country, page admin top country, país,
  pays, peyi, territorio, territoire, land, island, isla, île]
place: [place.full_name, place full name, place, place name, location, user.location, author.location, lugar, ubicación,
  lieu, localisation, plaats, locatie, region, city, town, parish, ciudad, ville]
# Each of these may hold an author's name or handle.
author: [author, from, sender, sender name, user, posted by, page name, group name, account, post_owner.name, autor,
  auteur, usuario, utilisateur, afzender]
name: [name, user.name, author.name, author name, display name, full name, profile name, nombre, nom, naam]
handle: [screen name, user.screen_name, username, user name, author.username, handle, post_owner.username]
origin: [forwarded from, in reply to screen name, actor]

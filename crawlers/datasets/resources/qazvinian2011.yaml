credit: "Qazvinian, Rosengren, Radev and Mei 2011, Rumor has it: Identifying Misinformation in Microblogs, EMNLP"
licence: MIT
repository: vahedq/rumors
commit: 0757b5be92a05ca315feacf5e8302977a69c104f
# The set's other two rumours have ids and no text.
files:
  - name: airfrance.txt
    path: data/airfrance.txt
    sha256: d8c1f8db1016cd67a7b313de34d4f3edb48b44bb9776fd402148d91e4a919c45
  - name: michelle.txt
    path: data/michelle.txt
    sha256: 44df5b0817a27a79ceccf75bbd090a4c89a7252ea44d8a6047065e76df04f815
  - name: palin.txt
    path: data/palin.txt
    sha256: 49028bc7ce0216ed20a4f3bb18e6355ff4efc937a2497bef7ce458d865ec8fa7

credit: Pikuliak et al. 2023, MultiClaim; the trial data of SemEval 2025 task 7
licence: None stated
repository: kinit-sk/semeval_2025
commit: 9b165c15c3461b905e5a8434d9be728805eb6c27
files:
  - name: trial_data_mapping.csv
    path: sample_data/trial_data_mapping.csv
    sha256: e229456a82fedb49d42dcbf178a946a7ce399ae6e05c129750d5619654e71d03
  - name: trial_fact_checks.csv
    path: sample_data/trial_fact_checks.csv
    sha256: 58b916f4ffc0f58bf5d8581b1c9e586e775deb85e57b1518d170c2da789b7659
  - name: trial_posts.csv
    path: sample_data/trial_posts.csv
    sha256: 67a266e52ba182f113463c27096e6e59cabde89beb8a3b465a2f912b367ec86e

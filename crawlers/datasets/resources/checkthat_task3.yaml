credit: Shahi, Struß and Mandl 2021, CLEF CheckThat! task 3 (2021 and 2022), in a third party's copy
licence: None stated
repository: SIGRlD/Projet_NLP_Fake_News
commit: 96d3513664828a3f889e949a14eaa422afafd742
files:
  - name: Task3_english_training.csv
    path: donnees/FakeNews_Task3_2022_V0/Task3_train_dev/Task3_english_training.csv
    sha256: 087a93e2df246580cd3901a9db0bd709c9f415dfc36fd1b503147cb279a1d28e
  # The test set of 2021.
  - name: Task3_english_dev.csv
    path: donnees/FakeNews_Task3_2022_V0/Task3_train_dev/Task3_english_dev.csv
    sha256: 4eba41ef900b09c35428c65572ae92d654eeca24d5e56cf35f6439947bab10d1
  - name: English_data_test_release_with_rating.csv
    path: donnees/FakeNews_Task3_2022_V0/Task3_Test/English_data_test_release_with_rating.csv
    sha256: 5632ee7cd487b98d26ec9cc5a8849efdb33c0e339b6bcd2c5a42356626cc5765

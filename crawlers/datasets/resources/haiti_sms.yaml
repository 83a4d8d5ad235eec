credit: "Munro 2012, Processing short message communications in low-resource languages"
licence: CC BY 4.0
repository: rmunro/disaster_response_messages
commit: 1657e1c4e11acbfa56241d2b5cd627adbd989ca2
files:
  - name: disaster_response_test.csv
    sha256: 566402713139ad7c910737cf5f18f3fef9ba6cc711b6aa5054c65e3fa0ecfc48
  - name: disaster_response_validation.csv
    sha256: 2c6d4424e812b068ca2486a3c1b35bc0aea445643d922657e3023ae60387bc0b

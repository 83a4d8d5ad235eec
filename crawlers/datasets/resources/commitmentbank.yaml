credit: de Marneffe, Simons and Tonhauser 2019, the CommitmentBank
licence: None stated
repository: mcdm/CommitmentBank
commit: 14ea91f56e3575b011d28fca5c37a1f5e92769b7
files:
  - name: CommitmentBank-items.csv
    sha256: e06d30b2e197fe88b9917c049c534df74d35d37eddb2a55f6e7112c56e016401

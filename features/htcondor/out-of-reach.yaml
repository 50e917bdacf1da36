It needs a service outside the pool: [condor_adstash, condor_annex, condor_remote_cluster]
It wakes a machine, and nodes never sleep: [condor_power]

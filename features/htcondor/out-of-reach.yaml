It needs a service outside the pool: [condor_adstash, condor_annex, condor_remote_cluster]

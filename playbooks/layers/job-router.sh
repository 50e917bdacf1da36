test -x "$(sed -n 's/^LIBEXEC = //p' /etc/batchlab/paths.conf)/condor_job_router" || lacks condor_job_router

title: slurmrestd checks tokens, paths, methods and content types
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
witness: {run: rest GET slurm/ping | grep -i up}
observe:
  - name: asking
    run: |
      export $(scontrol token); token="X-SLURM-USER-TOKEN: $SLURM_JWT" api=ctl:6820/slurm/v0.0.42
      eval curl -sS --noproxy ctl -o body -w "'Status=%{http_code} Type=%{content_type}\n'" $VALUE; grep -E '^ *"?(error|description)"?:|^[A-Z]' body; rm -f body
    each: [$api/ping, -H "$token" $api/ping/, '-H "Authorization: Bearer $SLURM_JWT" $api/ping',
           '-H "X-SLURM-USER-TOKEN: wrong" $api/licenses', -H "$token" $api/nothing, -H "$token" ctl:6820/slurm/v0.0.1/ping,
           -H "$token" -X PUT $api/ping, '-H "$token" -H "Accept: application/yaml" $api/ping',
           '-H "$token" -H "Accept: text/html" $api/ping', -H "$token" -d a=b $api/job/submit, -H "$token" --http1.0 $api/ping,
           '-H "$token" $api/jobs?update_time=x', -H "$token" $api/partition/sh%6Frt]
  - name: a token
    run: scontrol token $VALUE | cut -d= -f1
    each: [lifespan=60, lifespan=0, lifespan=x, lifespan=infinite, colour=red]

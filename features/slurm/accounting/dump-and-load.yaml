title: A cluster's associations are dumped and loaded, and give the shares that they say
scheduler: slurm
covers: [sacctmgr, sshare]
pool:
  workers: 1
  with: [accounting]
  config: {all: "AccountingStorageEnforce=associations"}
  files:
    ctl:
      /etc/site.cfg: |
        Cluster - 'batchlab':Fairshare=1:QOS='normal'
        Parent - 'root'
        User - 'root':DefaultAccount='root':AdminLevel='Administrator':Fairshare=1
        Account - 'science':Description='all science':Organization='uni':Fairshare=30:GrpTRES=cpu=100,mem=2G
        Account - 'arts':Fairshare=10:MaxWallDurationPerJob=60:QOS='+fast'
        Parent - 'science'
        Account - 'physics':Fairshare=2:MaxJobs=5
        Account - 'pooled':Fairshare=parent
        Parent - 'physics'
        User - 'alice':DefaultAccount='physics':Fairshare=3:Coordinator='physics'
        User - 'carol':DefaultAccount='physics':Partition='debug':MaxTRESPerJob=node=1
        Parent - 'pooled'
        User - 'dave':DefaultAccount='pooled':AdminLevel='Operator'
steps:
  - {run: sacctmgr -i add qos fast Priority=5 MaxWall=10 && sacctmgr -i load /etc/site.cfg, user: root}
witness: {run: sacctmgr -nP show assoc | grep physics}
observe:
  - {name: the tree, run: sacctmgr -P show assoc tree, user: root}
  - {name: the dump, run: sacctmgr dump batchlab file=/tmp/dump && grep -v '^#' /tmp/dump, user: root}
  - {name: loading it again, run: sacctmgr -i load /tmp/dump, user: root}
  - name: sshare
    run: sshare $VALUE
    each: [-a, -alP, -U, -A physics -a -m, '-n -u alice -o Account%20,NormShares', -A nothing, -o Colour]
    keep: [usage]
  - {name: sshare as JSON, run: sshare --json -A physics}
  - name: a wrong file
    run: printf "Cluster - 'batchlab'\n$VALUE\n" > /tmp/wrong; sacctmgr -i load /tmp/wrong
    user: root
    each: [Parent - 'nothing'\nAccount - 'x', Parent - 'root'\nAccount - 'x':Colour=red, Nonsense]
  - name: other entities
    run: sacctmgr -i $VALUE
    user: root
    each: [add cluster second, add cluster second maxjobs=1, add federation both clusters=second, -P show federation,
           'modify cluster second set features=a,b', '-P show cluster withfed format=Cluster,Federation,Features',
           delete federation both, delete cluster second, -P show problem, dump nowhere, show runawayjobs]
  - name: a clean load
    run: >-
      grep -v -e carol -e arts /tmp/dump > /tmp/less; sacctmgr -i load /tmp/less clean &> /dev/null; echo Status=$?; sacctmgr -P
      show assoc format=Account,User,Share
    user: root

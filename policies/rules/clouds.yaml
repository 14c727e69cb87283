# The command lines of cloud providers.
program: [aws, awscli]
style: greedy
switches: [--debug, --recursive, --dryrun, --dry-run, --force, --delete, --quiet, --only-show-errors, --with-decryption, --human-readable,
  --summarize, --follow, --follow-symlinks, --exact-timestamps, --size-only]
rules:
  - verb: ["secretsmanager {,batch-}get-secret-value", "sts {assume-*,get-*-token}",
      "* get-{login,login-password,authorization-token,access-token,token,*credentials*,password-data,*-password}", "* generate-*-auth-token",
      kms decrypt, "configure export-credentials"]
    is: secrets
  - {flag: [--with-decryption, --include-value, --include-values], is: secrets}
  - {verb: "configure {get,set}", arg: "*{secret,token,access_key}*", is: secrets}
  - {verb: ["** help", ""], bare: true, is: reads}
  - {verb: s3api get-object, is: downloads, writes: last}
  - verb: ["* {,batch-,admin-,transact-}{get,list,describe,check}{,-*}",
      "* {search,lookup,head,filter,validate,simulate,estimate,preview,detect}{,-*}",
      "* {wait,query,scan,tail,ls,presign,select-*,download-*}", "iam generate-*-{report,details}", route53 test-dns-answer,
      "logs {start,stop}-query", logs start-live-tail, "logs test-*", sts decode-authorization-message]
    is: reads
  - {flag: [--dryrun, --dry-run, --generate-cli-skeleton, --no-execute-changeset], is: checks}
  - {verb: "s3 {cp,sync} s3://*", without: "s3://*", is: downloads, writes: last}
  - {flag: "--endpoint-url=http://{localhost,127.0.0.1}{,:*,/*}", is: local-service}
  - {verb: [sso, login, logout], is: secrets}
  - {verb: configure, is: host-change}
  - {verb: eks update-kubeconfig, is: unknown}
  - verb: [athena start-query-execution, "{rds-data,redshift-data,dynamodb} execute-statement"]
    flag: [--query-string, --sql, --statement]
    sql: [--query-string, --sql, --statement]
  - {verb: "{ses,sesv2,sns} {send-*,publish}", is: sends-message}
default: cloud-change
examples:
  aws --profile prod ec2 describe-instances: reads
  aws s3 ls s3://logs --recursive: reads
  aws s3 cp s3://logs/a.gz .: downloads
  aws s3 cp --recursive . s3://site: cloud-change
  aws s3 cp s3://a/x s3://b/x: cloud-change
  aws s3 sync . s3://site --delete --dryrun: checks
  aws ec2 terminate-instances --instance-ids i-1: cloud-change
  aws ec2 terminate-instances help: reads
  aws athena start-query-execution --query-string 'DROP TABLE a': database-change
  aws dynamodb execute-statement --statement 'SELECT * FROM a': reads
  aws ssm get-access-token --access-request-id a: secrets
  aws iam get-login-profile --user-name dev: reads
  aws secretsmanager get-secret-value --secret-id db: secrets
  aws ssm get-parameter --name db --with-decryption: secrets
  aws --endpoint-url http://localhost:4566 s3 mb s3://test: local-service
---
program: [aws-vault, granted, chamber]
rules:
  - {verb: exec, runs: dashes}
  - {verb: [list, ls], is: reads}
default: secrets
examples:
  aws-vault exec prod -- aws s3 ls: reads
  aws-vault exec prod -- terraform destroy: cloud-change
---
program: gcloud
style: greedy
switches: [-q|--quiet, --async, --recursive, --dry-run, --log-http, --all, --force]
rules:
  - verb: ["** print-*-token", "** secrets versions access", "** kms decrypt", "** get-{key-string,auth-string,authorization}",
      "** fetch-*-token"]
    is: secrets
  - {flag: [--dry-run, --validate-only], is: checks}
  - {verb: "** emulators", is: local-service}
  # These come first, since a resource may be named like a verb that reads.
  - verb: ["* ** {delete,create,update,deploy,patch,start,stop,reset,restart,resize,enable,disable,execute,call,publish,snapshot,rm,ssh,scp}",
      "* ** {pause,resume,cancel,import,restore,rollback,undelete}", "** {jobs,triggers,workflows} run", "** {add,remove,set}-*"]
    is: cloud-change
  - {verb: ["config {set,unset}", config configurations activate, "** get-credentials"], is: unknown}
  - verb: [info, version, help, topic, "** {list,describe,read,tail,log,ls,cat,du,get,search,wait}",
      "** {list,describe,search,get,query,check,validate}-*", "** {show,lookup,validate,test-iam-permissions,stream-logs}"]
    is: reads
  - {verb: "storage {cp,rsync} gs://*", without: "gs://*", is: downloads, writes: last}
  - {verb: auth, is: secrets}
  - {verb: [config, components, init], is: host-change}
  - {bare: true, is: reads}
default: cloud-change
examples:
  gcloud --project shop compute instances list: reads
  gcloud run services describe api --region us-east1: reads
  gcloud logging read 'severity>=ERROR': reads
  gcloud run deploy api --source .: cloud-change
  gcloud compute instances stop search: cloud-change
  gcloud compute routers get-status edge: reads
  gcloud scheduler jobs run get-prices: cloud-change
  gcloud redis instances get-auth-string cache: secrets
  gcloud auth print-access-token: secrets
  gcloud storage cp gs://logs/a.gz /tmp/: downloads
---
program: gsutil
values: [-o, -h, -u, -i, -x]
rules:
  - {verb: [ls, cat, du, stat, hash, version, help, "* {get,list}"], is: reads}
  - {verb: rsync, flag: -n, is: checks}
  - {verb: "{cp,rsync} gs://*", without: "gs://*", is: downloads, writes: last}
  - {bare: true, is: reads}
default: cloud-change
examples:
  gsutil -m cp -r gs://logs/today build/: downloads
  gsutil -m rsync -r -d -n . gs://site: checks
  gsutil -m rm -r gs://logs: cloud-change
---
program: bq
values: [--project_id, --location, --format, --dataset_id, -n|--max_rows, --destination_table]
rules:
  - {verb: [ls, show, head, version, help, wait, get-iam-policy], is: reads}
  - {flag: --dry_run, is: checks}
  - {verb: query, without: --destination_table, sql: [args, stdin]}
  - {bare: true, is: reads}
default: database-change
examples:
  bq ls shop: reads
  bq query --use_legacy_sql=false 'SELECT 1': reads
  bq query 'DROP TABLE shop.orders': database-change
  bq rm -r -f shop: database-change
---
program: az
style: greedy
values: [-g, -n, -o, -l, -s, -f, -c, -p, -u, -q, -m|--method]
switches: [--debug, --verbose, --only-show-errors, --yes, --what-if, --dryrun]
rules:
  - verb: ["keyvault {secret,key} {download,backup}", keyvault secret show, account get-access-token,
      "** {keys,credential,credentials} {list,show}", "** {list-keys,show-connection-string,list-publishing-*,generate-sas}", login, logout,
      acr login, "** get-*{key,keys,token,sas-urls,kubeconfig,kube-config,connection-info}"]
    is: secrets
  - {flag: [--what-if, --dryrun, --dry-run], is: checks}
  - {verb: [account set, aks get-credentials], is: unknown}
  - {verb: "** get-*credential*", is: secrets}
  # A group may be named like a verb that reads, as in query-pack query delete.
  - {verb: "** query{,-*} {create,delete,update,run,publish,vote}", is: cloud-change}
  - verb: [version, "** {list,show,exists,wait,tail,query,what-if,validate}", "** {list,show,check,get,validate,query}-*", group export]
    is: reads
  - {verb: "** {get,logs,status,stats,history,test-ip-flow,test-connectivity}", bare: true, is: reads}
  - {verb: [find, bicep], without: publish, is: reads}
  - {verb: rest, without: "-m={[pP]*,[dD]*}", is: reads}
  - {verb: "** download{,-batch}", is: downloads, writes: [--file, -f, --destination]}
  - {verb: [config, configure, extension, upgrade], is: host-change}
  - {bare: true, is: reads}
default: cloud-change
examples:
  az vm list -g shop -o table: reads
  az deployment group what-if -g shop -f main.bicep: reads
  az container logs -g shop -n api: reads
  az vm boot-diagnostics get-boot-log -n web: reads
  az policy definition version delete -n a: cloud-change
  az monitor log-analytics query-pack query delete -n a: cloud-change
  az group delete -n list --yes: cloud-change
  az keyvault secret show --vault-name v -n db: secrets
  az rest --method delete --url https://example.com/a: cloud-change
---
program: [doctl, hcloud, linode-cli, vultr-cli, scw, oci, ibmcloud, openstack, civo, exo, aliyun, yc, databricks, flarectl, fastly,
  akamai, govc, auth0, okta, pd, runpodctl, vastai]
style: greedy
rules:
  - {verb: "** {delete,destroy,rm,create,update,terminate,stop,reboot,poweroff}", is: cloud-change}
  - verb: [version, help, "** {list,ls,get,show,describe,view,info,logs,validate,summary}", "** {list,get}-*", "** *-list", "*.{info,ls}",
      "* {Describe,List,Get}*"]
    is: reads
  - {flag: --dry-run, is: checks}
  - {verb: [auth, login], is: secrets}
  - {bare: true, is: reads}
default: cloud-change
examples:
  doctl compute droplet list: reads
  doctl compute droplet delete web1 -f: cloud-change
  hcloud server poweroff web1: cloud-change
---
program: [aws-nuke, cloud-nuke]
rules:
  - {verb: "inspect*", is: reads}
  - {flag: --dry-run, is: checks}
default: cloud-change
examples:
  aws-nuke -c config.yml --no-dry-run: cloud-change
---
# These start and stop paid machines, or jobs on shared ones.
program: [sky, ray]
rules:
  - {verb: [launch, up, down, exec, "{job,jobs,serve} {launch,submit,up,down,cancel}"], without: --dryrun, is: cloud-change}
  - {verb: [status, queue, logs, check], is: reads}
examples:
  sky launch -c gpu task.yaml: cloud-change
  ray status: reads
---
program: [sbatch, srun, scancel, qsub, qdel]
rules:
  - {flag: --test-only, is: checks}
default: cluster-change
examples:
  scancel -u dev: cluster-change

package program

import (
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// redisReads holds globs for the commands that change nothing, with a subcommand where that
// decides.
var redisReads = []string{
	"{ping,echo,info,dbsize,time,lastsave,role,select,auth,hello,monitor,command,quit,multi,exec}",
	"{,p,s}subscribe", "pubsub", "{,m,h,hm}get", "get{range,bit}",
	"{keys,exists,type,strlen,dump,randomkey,object,bitcount,bitpos,pfcount}",
	"{,p}{ttl,expiretime}", "{,h,s,z}scan", "h{getall,keys,vals,len,exists,strlen,randfield}",
	"l{range,len,index,pos}", "s{members,card,ismember,mismember,randmember,inter,union,diff}",
	"z{,rev}{range,rangebyscore,rangebylex,rank}", "z{card,count,score,mscore}",
	"x{len,range,revrange,read,info,pending}", "geo{pos,dist,hash,search}", "json.{get,mget,type}",
	"ft.{search,info,_list}", "*_ro", "config get", "client {list,info,id,getname}",
	"cluster {info,nodes,slots,shards,myid,keyslot}", "memory {usage,stats,doctor}",
	"slowlog {get,len}", "acl {list,whoami,users,cat}", "latency {latest,history,doctor}",
	"{module,function} list", "script exists", "{lcs,lolwut,substr,sintercard}",
	"z{diff,inter,intercard,union,lexcount,randmember}", "acl {getuser,dryrun}",
	"function {stats,dump}", "cluster {links,replicas,slaves,myshardid,count*,getkeysinslot}",
	"latency {graph,histogram}", "memory malloc-stats",
	"{acl,client,cluster,config,function,latency,memory,module,script,slowlog,xgroup} help",
}

var redisSyntax = rule.Syntax{Values: rule.Words{
	"-h", "-p", "-a|--pass", "-n", "-u", "-s", "-r", "-i", "-d", "-t", "--user", "--pattern",
	"--count", "--eval", "--rdb", "--cluster", "--cacert", "--cert", "--key", "--sni",
}}

func (c *call) redis() {
	a := redisSyntax.ParseLeading(c.args)
	c.is(rule.Reads)
	c.write(a.Values("--rdb")...)
	commands := []string{strings.Join(a.Operands, " ")}
	switch {
	case a.Has("--cluster={check,info,help}"):
		return
	case a.Has("--eval", "--pipe", "--cluster"):
		c.is(rule.DatabaseChange)
	case len(a.Operands) == 0:
		commands = strings.Split(c.command.Stdin, "\n")
	}
	for _, command := range commands {
		words := append(strings.Fields(strings.ToLower(command)), "", "")
		switch {
		case words[0] == "":
		case !shell.Evident(words[0]):
			c.is(rule.Unknown)
		case !rule.AnyGlob(redisReads, words[0], words[0]+" "+words[1]):
			c.is(rule.DatabaseChange)
			return
		}
	}
}

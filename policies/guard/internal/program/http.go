package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// request is an HTTP call, whichever program makes it.
type request struct {
	urls   []string
	method string
	body   bool
	// saveTo lists the files that the answer goes to. With none, it is printed.
	saveTo []string
}

func (r request) changes() bool {
	onlyReads := []string{"", "GET", "HEAD", "OPTIONS"}
	return r.body || !slices.Contains(onlyReads, strings.ToUpper(r.method))
}

// metadataHosts answer with a cloud machine's credentials.
var metadataHosts = []string{
	"169.254.169.254", "169.254.170.2", "metadata.google.internal", "fd00:ec2::254",
}

func (c *call) request(r request) {
	changes := r.changes()
	c.is(rule.Reads)
	answer := shell.Hole
	for _, url := range r.urls {
		file, isFile := strings.CutPrefix(url, "file://")
		remote := !isFile && rule.IsRemote(url)
		switch {
		case isFile && changes:
			c.write(file)
		case isFile:
			c.read(file)
		case slices.Contains(metadataHosts, rule.Host(url)):
			c.because(rule.Secrets,
				"it asks the cloud's metadata service, which hands out credentials")
		case remote && changes:
			c.because(rule.Upload, "it sends data or a change to %s", rule.Host(url))
		case remote && strings.Contains(url, shell.Secret) && !shell.StartsUnknown(url):
			c.because(rule.Secrets, "it puts a credential in a URL")
		case changes:
			c.is(rule.LocalService)
		}
		if remote {
			answer = shell.Fetched
		}
	}
	c.output = answer
	for _, file := range r.saveTo {
		if file == "-" || file == "/dev/stdout" || file == "/dev/null" {
			continue
		}
		c.is(rule.Downloads)
		c.write(file)
		c.command.Wrote(file, answer)
	}
}

// fileNames returns the names under which downloads are saved in dir.
func fileNames(dir string, urls []string) []string {
	return list.Map(urls, func(url string) string {
		url, _, _ = strings.Cut(url, "?")
		return cmp.Or(dir, ".") + "/" + path.Base(shell.Fill(url, "download"))
	})
}

var curlSyntax = rule.Syntax{
	Values: rule.Words{
		"-X|--request", "-d|--data|--data-raw|--data-binary|--data-ascii|--data-urlencode|--json",
		"-F|--form|--form-string", "-T|--upload-file", "-o|--output", "--output-dir", "-H|--header",
		"-u|--user", "-A|--user-agent", "-e|--referer", "-b|--cookie", "-c|--cookie-jar",
		"-D|--dump-header", "-K|--config", "-m|--max-time", "--connect-timeout", "-w|--write-out",
		"-x|--proxy", "-r|--range", "-C|--continue-at", "-E|--cert", "--key", "--cacert",
		"--capath", "--url", "--retry", "--retry-delay", "--retry-max-time", "--max-redirs",
		"--limit-rate", "--resolve", "--connect-to", "--unix-socket", "--proto", "--noproxy",
		"--oauth2-bearer", "--aws-sigv4", "--interface", "--trace", "--trace-ascii", "--stderr",
		"-Q|--quote", "-z|--time-cond", "-y|--speed-time", "-Y|--speed-limit", "-U|--proxy-user",
		"--url-query", "--max-filesize", "--mail-rcpt", "--mail-from", "--netrc-file",
		"--cert-type", "--key-type", "--ciphers", "--curves", "--pass", "--pinnedpubkey",
		"--tls-max", "--dns-servers", "--doh-url", "--local-port", "--keepalive-time",
		"--expect100-timeout", "--parallel-max", "--rate", "--request-target", "--proto-redir",
		"--proto-default", "--preproxy", "--proxy-header", "--socks4", "--socks5",
		"--socks5-hostname", "--abstract-unix-socket", "--etag-compare", "--etag-save", "--alt-svc",
		"--hsts", "--libcurl",
	},
	Switches: rule.Words{"-O|--remote-name|--remote-name-all", "-G|--get"},
}

func (c *call) curl() {
	a := curlSyntax.Parse(c.args)
	r := request{
		urls: slices.Concat(a.Operands, a.Values("--url")), method: a.Value("-X"),
		saveTo: a.Values("-o"),
	}
	inQuery := a.Has("-G")
	r.body = a.Has("-F", "-T", "-Q") || a.Has("-d") && !inQuery
	for _, data := range a.Values("-d", "-F", "-H") {
		name, file, hasAt := strings.Cut(data, "@")
		if hasAt && (name == "" || strings.HasSuffix(name, "=")) {
			file, _, _ = strings.Cut(file, ";")
			c.read(c.homePath(file))
			r.body = r.body || inQuery
		}
	}
	c.read(a.Values("-T")...)
	c.write(a.Values("-c", "-D", "--trace", "--trace-ascii", "--stderr", "--etag-save", "--alt-svc",
		"--hsts", "--libcurl")...)
	if dir := a.Value("--output-dir"); a.Has("-O") {
		r.saveTo = append(r.saveTo, fileNames(dir, r.urls)...)
	} else {
		c.chdir(dir)
	}
	if a.Has("-K") {
		c.is(rule.Unknown)
	}
	if r.changes() && strings.Contains(a.Value("--unix-socket"), "docker.sock") {
		c.because(rule.HostChange, "it sends a change to the container engine")
	}
	c.request(r)
}

var wgetSyntax = rule.Syntax{
	Values: rule.Words{
		"-O|--output-document", "-P|--directory-prefix", "-o|--output-file", "-a|--append-output",
		"--method", "--post-data|--body-data", "--post-file|--body-file", "--header",
		"-U|--user-agent", "-T|--timeout", "-t|--tries", "-i|--input-file", "-e|--execute",
		"--user", "--password", "-l|--level", "-A|--accept", "-R|--reject", "-w|--wait",
		"--limit-rate", "--read-timeout", "--connect-timeout", "--dns-timeout", "--waitretry",
		"--retry-on-http-error", "--http-user", "--http-password", "--ca-certificate",
		"--certificate", "--private-key", "--load-cookies", "--save-cookies", "--progress",
		"--cut-dirs", "--referer", "-B|--base", "-D|--domains", "-Q|--quota",
	},
}

func (c *call) wget() {
	a := wgetSyntax.Parse(c.args)
	r := request{
		urls: a.Operands, method: a.Value("--method"), body: a.Has("--post-data", "--post-file"),
		saveTo: a.Values("-O"),
	}
	c.read(a.Values("--post-file", "-i")...)
	c.write(a.Values("-o", "-a", "--save-cookies")...)
	if a.Has("-i") {
		r.urls = append(slices.Clip(r.urls), shell.Hole)
	}
	if len(r.saveTo) == 0 && !a.Has("--spider") {
		r.saveTo = fileNames(a.Value("-P"), r.urls)
	}
	c.request(r)
}

var httpieSyntax = rule.Syntax{
	Values: rule.Words{
		"-o|--output", "-a|--auth", "-A|--auth-type", "-p|--print", "--raw", "--session",
		"--timeout",
	},
}

// httpie is HTTPie and xh: [METHOD] URL, then headers (a:b), parameters (a==b) and data (a=b,
// a@file).
func (c *call) httpie() {
	a := httpieSyntax.Parse(c.args)
	r := request{saveTo: a.Values("-o"), body: a.Has("--raw") || c.command.Stdin != ""}
	operands := a.Operands
	if len(operands) > 1 && !strings.ContainsAny(operands[0], ":./") && operands[0] != "localhost" {
		r.method, operands = operands[0], operands[1:]
	}
	for i, operand := range operands {
		at := strings.IndexAny(operand, ":=@")
		separator := operand[max(at, 0):]
		isHeader := strings.HasPrefix(separator, ":") && !strings.HasPrefix(separator, ":=")
		switch {
		case i == 0:
			r.urls = []string{operand}
		case at >= 0 && !isHeader && !strings.HasPrefix(separator, "=="):
			r.body = true
		}
	}
	c.request(r)
}

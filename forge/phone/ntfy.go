package phone

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
)

const (
	// patience is how long the server has to begin an answer.
	patience = 3 * time.Second
	// maxEvent bounds a line from the server, in bytes. ntfy's messages have at most 4,096.
	maxEvent = 64 << 10

	// TokenVariable holds the access token for a server that wants one, while a phone is paired.
	TokenVariable = "NTFY_TOKEN"
)

// errBusy marks a server that is slow or has had enough, so that asking again at once would hurt.
var errBusy = errors.New("it is busy")

var errNotNtfy = errors.New("it does not answer as ntfy does")

// Server is an ntfy server.
type Server struct {
	URL   string `json:"url"`
	Token string `json:"token,omitempty"`
}

// ParseServer reads the address that a person typed. With no scheme it means https.
func ParseServer(address, token string) (Server, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	isWeb := err == nil && (u.Scheme == "https" || u.Scheme == "http")
	switch {
	case !isWeb || u.Hostname() == "":
		return Server{}, problem.Newf("that is not the address of a server").
			Hint("write one such as https://ntfy.sh")
	case u.User != nil:
		return Server{}, problem.Newf("the server's address cannot hold a password").
			Hint("put an access token in %s", TokenVariable)
	case strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "":
		return Server{}, problem.Newf("give the server alone, since the topics are made for you").
			Hint("write %s://%s", u.Scheme, u.Host)
	case u.Scheme == "http" && !isPrivate(u.Hostname()):
		return Server{}, problem.Refusef("over http, anyone on the way to %s could read and answer",
			u.Host).
			Hint("use https://%s, or the server's address in a private network", u.Host)
	}
	return Server{URL: u.Scheme + "://" + u.Host, Token: strings.TrimSpace(token)}, nil
}

func isPrivate(host string) bool {
	ip, _ := netip.ParseAddr(host)
	meshNetworks := netip.MustParsePrefix("100.64.0.0/10")
	return host == "localhost" || ip.IsLoopback() || ip.IsPrivate() || meshNetworks.Contains(ip)
}

func (s Server) link(topic string) string {
	if host, plain := strings.CutPrefix(s.URL, "http://"); plain {
		return "ntfy://" + host + "/" + topic + "?secure=false"
	}
	return "ntfy://" + strings.TrimPrefix(s.URL, "https://") + "/" + topic
}

// message is what ntfy takes as JSON.
type message struct {
	Topic string `json:"topic"`
	// Sequence makes a message that is sent twice replace itself on the phone.
	Sequence string   `json:"sequence_id,omitempty"`
	Title    string   `json:"title"`
	Text     string   `json:"message"`
	Actions  []action `json:"actions,omitempty"`
}

// action is a button that posts its body.
type action struct {
	Action  string            `json:"action"`
	Label   string            `json:"label"`
	URL     string            `json:"url"`
	Body    string            `json:"body"`
	Headers map[string]string `json:"headers,omitempty"`
	Clear   bool              `json:"clear"`
}

func (s Server) button(label, topic, body string) action {
	return action{
		Action: "http", Label: label, URL: s.URL + "/" + topic, Body: body,
		Headers: s.headers(), Clear: true,
	}
}

func (s Server) headers() map[string]string {
	if s.Token == "" {
		return nil
	}
	return map[string]string{"Authorization": "Bearer " + s.Token}
}

// publish is not cut short with ctx, since nobody would know whether the message had arrived.
func (s Server) publish(ctx context.Context, m message) error {
	var body bytes.Buffer
	if err := text.JSONEncoder(&body).Encode(m); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*patience)
	defer cancel()
	return s.call(ctx, http.MethodPost, "/", &body, func(answer io.Reader) error {
		var sent event
		err := json.NewDecoder(io.LimitReader(answer, maxEvent)).Decode(&sent)
		if err != nil || sent.Event == "" {
			return errNotNtfy
		}
		return nil
	})
}

// reach is how much of a topic is read.
type reach string

const (
	cached reach = "since=all&poll=1" // what the server has kept
	live   reach = "since=all"        // that, and then each message as it comes
)

// read hands each message of a topic to hear.
func (s Server) read(ctx context.Context, topic string, how reach, hear func(string)) error {
	path := "/" + topic + "/json?" + string(how)
	return s.call(ctx, http.MethodGet, path, nil, func(events io.Reader) error {
		return readEvents(events, hear)
	})
}

type event struct {
	Event   string `json:"event"`
	Message string `json:"message"`
}

func readEvents(events io.Reader, hear func(string)) error {
	lines := bufio.NewScanner(events)
	lines.Buffer(nil, maxEvent)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			return errNotNtfy
		}
		if e.Event == "message" {
			hear(strings.TrimSpace(e.Message))
		}
	}
	return lines.Err()
}

// client follows no redirect, which would take a topic to a server that the person did not name.
var client = http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (s Server) call(
	ctx context.Context, method, path string, body io.Reader, read func(io.Reader) error,
) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, body)
	if err != nil {
		return s.failed(err)
	}
	for name, value := range s.headers() {
		request.Header.Set(name, value)
	}
	silence := fmt.Errorf("%w: no answer in %s", errBusy, patience)
	late := time.AfterFunc(patience, func() { cancel(silence) })
	response, err := client.Do(request)
	late.Stop()
	if err != nil {
		return s.failed(cmp.Or(context.Cause(ctx), err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return s.failed(read(response.Body))
	case http.StatusUnauthorized, http.StatusForbidden:
		return problem.Newf("%s refuses the topics: %s", s.URL, response.Status).
			Hint("put a token that may read and write uap-* in %s, and run `git uap phone %s`",
				TokenVariable, s.URL)
	case http.StatusTooManyRequests:
		return s.failed(fmt.Errorf("%w: %s", errBusy, response.Status))
	}
	return s.failed(errors.New(response.Status))
}

// failed leaves the request's address out of err, since that holds a topic.
func (s Server) failed(err error) error {
	if err == nil {
		return nil
	}
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return problem.Newf("cannot use the ntfy server %s: %w", s.URL, err).
		Hint("check its address and the connection; `git uap inbox` needs neither")
}

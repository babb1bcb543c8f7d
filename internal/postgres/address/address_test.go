package address

import (
	"crypto/tls"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestURLThatWouldSpillItsPasswordIsRefused(t *testing.T) {
	for _, url := range []string{
		"postgres://ann:hunter%zz@db/x",
		"postgres://ann:hunter2@db:port/x",
		"postgres://ann:hunter2@db/x?sslmode=perhaps",
		"postgres://ann:12/hunter@db/x",
		"postgres://ann:a@hunter@db/x",
		"postgres://ann:a@hunter?x=2@db/x",
		"postgres://ann:a@hunter/2@db/x",
		"postgres://ann:a@hunter?2@db/x",
		"postgres://ann:12/hunter?2@db/x",
		" postgres://ann:hunter2@db/x?sslmode=disable",
		"postgresql+psycopg://ann:hunter2@db/x?sslmode=disable",
		"jdbc:postgresql://ann:hunter2@db/x?ssl=true",
		"host=db password='hunter2",
		"host=db password=my hunter dbname=x",
	} {
		if _, err := Parse(url); !errors.Is(err, ErrBadURL) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestURLMayHoldSpecialCharacters(t *testing.T) {
	for url, password := range map[string]string{
		"postgres://ann:a%2F%3F%23%40@db:5432/x":             "a/?#@",
		"postgres://ann:a?b#c@db/x%40y":                      "a?b#c",
		"postgres://db:5432/x?user=ann@corp&password=a@b":    "a@b",
		"postgres://ann:a@/x?host=/home/ann@corp&auto.x_y=1": "a",
		"host=db user=ann@corp password='a/b @c'":            "a/b @c",
	} {
		if config, err := Parse(url); err != nil || config.ConnConfig.Password != password {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestLibpqOptionsAreAppliedAndNotSent(t *testing.T) {
	config := test.Must(Parse("postgres://db.example/x?sslmode=verify-full&hostaddr=192.0.2.7&ssl_min_protocol_version=TLSv1.3" +
		"&keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=9000" +
		"&gssencmode=prefer&fallback_application_name=nightly&sslcrl=&work_mem=8MB")).ConnConfig
	if want := map[string]string{"application_name": "nightly", "client_encoding": "UTF8", "work_mem": "8MB"}; !maps.Equal(config.RuntimeParams, want) {
		t.Errorf("the server would be sent %v", config.RuntimeParams)
	}
	if secure := config.TLSConfig; secure.MinVersion != tls.VersionTLS13 || secure.ServerName != "db.example" {
		t.Errorf("TLS from version %x to %q", secure.MinVersion, secure.ServerName)
	}
	if addresses := test.Must(config.LookupFunc(t.Context(), config.Host)); !slices.Equal(addresses, []string{"192.0.2.7"}) {
		t.Errorf("the host is looked for at %v", addresses)
	}
}

func TestOptionThatCannotBeMetIsNamed(t *testing.T) {
	for _, option := range []string{
		"gssencmode=require", "sslcrl=hunter.pem", "requirepeer=hunter", "requiressl=1&sslmode=disable", "oauth_client_secret=hunter",
		"keepalives_idle=hunter", "ssl_max_protocol_version=hunter", "hostaddr=192.0.2.7,192.0.2.8",
	} {
		name, _, _ := strings.Cut(option, "=")
		_, err := Parse("postgres://db/x?" + option)
		if !errors.Is(err, ErrBadURL) || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s: %v", option, err)
		}
	}
}

func TestVariableThatCannotBeMetIsNamed(t *testing.T) {
	for name, value := range map[string]string{
		"PGGSSENCMODE": "require", "PGREQUIRESSL": "1", "PGREQUIREPEER": "postgres", "PGSSLCRL": "root.crl", "PGSSLCRLDIR": "crl",
		"PGSSLMINPROTOCOLVERSION": "TLSv9", "PGHOSTADDR": "192.0.2.7,192.0.2.8",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, value)
			if _, err := Parse("postgres://db/x?sslmode=disable"); !errors.Is(err, ErrBadURL) || !strings.Contains(err.Error(), name) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestVariablesFillInWhatTheURLLeavesOut(t *testing.T) {
	t.Setenv("PGGSSENCMODE", "require")
	t.Setenv("PGREQUIRESSL", "1")
	t.Setenv("PGSSLMINPROTOCOLVERSION", "TLSv1.3")
	config := test.Must(Parse("postgres://a,b/x?gssencmode=disable&sslmode=allow")).ConnConfig
	var hosts []string
	for _, way := range ways(&config.Config) {
		if hosts = append(hosts, way.Host); way.TLSConfig == nil || way.TLSConfig.MinVersion != tls.VersionTLS13 {
			t.Errorf("%s would be tried without TLS 1.3", way.Host)
		}
	}
	if !slices.Equal(hosts, []string{"a", "b"}) {
		t.Errorf("the attempts go to %q", hosts)
	}
	test.Must(Parse("postgres:///x?host=/run/postgresql&gssencmode=prefer"))
}

func TestChoiceAmongHosts(t *testing.T) {
	primary := func(cluster, timeline string, writable bool) candidate {
		return candidate{cluster: cluster, timeline: timeline, writable: writable}
	}
	for name, c := range map[string]struct {
		candidates []candidate
		want       int
	}{
		"promoted last":               {[]candidate{primary("a", "01", true), primary("a", "02", true)}, 1},
		"promoted last and read-only": {[]candidate{primary("a", "01", true), primary("a", "02", false)}, 1},
		"another cluster's writable":  {[]candidate{primary("a", "05", false), primary("b", "01", true)}, 1},
		"first of two clusters":       {[]candidate{primary("b", "01", true), primary("a", "05", true)}, 0},
		"primary before a standby":    {[]candidate{{}, primary("a", "01", false)}, 1},
		"the one that answers":        {[]candidate{{cluster: "a", timeline: "02", err: ErrBadURL}, primary("a", "01", true)}, 1},
	} {
		if best, err := choose(c.candidates); err != nil || best != &c.candidates[c.want] {
			t.Errorf("%s: chose %+v (%v)", name, best, err)
		}
	}
}

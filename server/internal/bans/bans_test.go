package bans

import "testing"

func TestTargetHasOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"6BA7B810-9DAD-11D1-80B4-00C04FD430C8": "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
		"203.0.113.7":                          "203.0.113.7/32",
		"::ffff:203.0.113.7":                   "203.0.113.7/32",
		"203.0.113.7/24":                       "203.0.113.0/24",
		"::ffff:203.0.113.7/120":               "203.0.113.0/24",
		"2001:DB8:1:2:3::4":                    "2001:db8:1:2::/64",
		"fe80::1%eth0":                         "fe80::/64",
		"2001:db8:1:2::/48":                    "2001:db8:1::/48",
		"":                                     "",
		"Ann":                                  "",
		"203.0.113.7:80":                       "",
		"203.0.113.0/33":                       "",
	} {
		got, err := Target(typed)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("Target(%q) = %q, %v; want %q", typed, got, err, want)
		}
		if again, _ := Target(got); again != got {
			t.Errorf("%q, as the list shows it, is read as %q", got, again)
		}
	}
}

package tournament

import "testing"

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+Ann": "'+Ann", "-Ann-": "'-Ann-", "@Ann": "'@Ann", "＝A1": "'＝A1", "a;=A1": "a;'=A1", `a;"=A1`: `a;'"=A1`,
		"007": "'007", "1e5": "'1e5", "3/4": "'3/4", "12:30": "'12:30", "7pm": "'7pm", "50%": "'50%", "(5)": "'(5)",
		"TRUE": "'TRUE", "March 1": "'March 1", "SEPT2": "'SEPT2", "1-Jan": "'1-Jan",
	} {
		if got := asText(name); got != want {
			t.Errorf("%s is written as %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"Ann", "Ann-Marie", "May", "Mark 2", "2Fast", "a=b", "Zoë", "truest", "山田"} {
		if got := asText(name); got != name {
			t.Errorf("%s is written as %s", name, got)
		}
	}
}

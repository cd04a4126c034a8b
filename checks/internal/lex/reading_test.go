package lex_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// keysOf returns the keys of a text's readings. Those of loose ones start with ~.
func keysOf(locale, text string) (keys []string) {
	style, _ := lex.StyleOf(locale)
	for _, reading := range tokenize(text).Read(style) {
		if reading.Loose {
			reading.Key = "~" + reading.Key
		}
		keys = append(keys, reading.Key)
	}
	return keys
}

// readingCase lists keys that a text must have, and after a ! those that it must not have, even loosely.
type readingCase struct{ locale, text, keys string }

func expectReadings(t *testing.T, cases []readingCase) {
	t.Helper()
	for _, c := range cases {
		got := keysOf(c.locale, c.text)
		for key := range strings.FieldsSeq(c.keys) {
			if banned, ok := strings.CutPrefix(key, "!"); ok && (slices.Contains(got, banned) || slices.Contains(got, "~"+banned)) || !ok && !slices.Contains(got, key) {
				t.Errorf("%q in %s reads as %v, want %s", c.text, c.locale, got, key)
			}
		}
	}
}

func TestNumbers(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "1,248.50", "n1248.5 !n248.5 !n1"},
		{"de", "1.248,50", "n1248.5"},
		{"en", "1,248", "n1248 n1.248"},
		{"fr", "1 980", "n1980 !n980"},
		{"en", "1 980", "n1980 n980"},
		{"en", "12,34,567", "n1234567"},
		{"en", "1,2,3", "n1 n2 n3 !n123"},
		{"en", ".750", "n0.75"},
		{"fr", "8€50", "n8.5"},
		{"en", "1½", "~n1.5"},
		{"en", "25%", "n25 ~n0.25"},
		{"en", "W12", "~n12"},
		{"en", "Room12", "!n12"},
		{"en", "three", "~n3"},
		{"en", "Out of stock", "~n0"},
		{"en", "★★★☆☆", "~n3 !n2"},
	})
}

func TestSigns(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "−6", "n-6 !n6"},
		{"en", "-$5", "n-5 !n5"},
		{"en", "$-5", "n-5 !n5"},
		{"en", "4-6", "n4 n6 !n-6"},
		{"en", "+6", "n6 !n-6"},
		{"en", "▼ 2.7%", "n2.7 n-2.7"},
		{"en", "fell by 3", "n-3"},
		{"en", "rose by 3", "!n-3"},
		{"en", "3% lower", "n-3"},
		{"en", "(150)", "n150 n-150"},
	})
}

func TestScales(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "10k", "n10000 !n10"},
		{"en", "1.2M", "n1200000 n1.2"},
		{"en", "$5m", "n5000000 !n5"},
		{"en", "5 mi", "n5 ~n5000000"},
		{"pt", "R$ 1,2 mi", "n1200000"},
		{"es", "12 mil", "n12000"},
		{"es", "3 mil millones", "n3000000000 !n3000"},
		{"pl", "4,5 tys. i 2 mln i 7 mld", "n4500 n2000000 n7000000000"},
		{"fr", "1,4 Md", "n1400000000"},
		{"ja", "2兆", "n2000000000000 !n2"},
		{"ja", "5千万", "n50000000 !n5000"},
		{"en", "12|million", "!n12000000"},
	})
}

func TestDurations(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "2 h 15 min", "~n135 ~n8100 !n900"},
		{"en", "2h15", "~n135"},
		{"en", "2d 3h", "~n51 ~n3060 ~n183600 !n180"},
		{"en", "3:45", "~n225"},
		{"en", "1:03:45", "~n3825"},
		{"en", "2 h|15 min", "~n120 !n135"},
		{"zh", "2小时15分钟30秒", "~n8130"},
		{"ja", "2時間15分", "~n135 !t02:00"},
		{"pl", "2 godz. 15 min", "~n135"},
		{"nl", "2 u 15 min en 3 uur", "~n135 ~n180"},
	})
}

func TestDates(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "Monday, March 9th, 2026", "d2026-03-09 !d0000-03-09"},
		{"en", "9 Mar", "d0000-03-09"},
		{"en", "9|Mar|2026", "d2026-03-09 d0000-03-09"},
		{"en", "9–12 March", "d0000-03-09 d0000-03-12"},
		{"en", "March 9–12, 2026", "d0000-03-09 d2026-03-12"},
		{"en", "March 2026", "m2026-03"},
		{"en", "May 9:30", "!d0000-05-09"},
		{"en-US", "03/09/2026", "d2026-03-09 !d2026-09-03"},
		{"en-GB", "03/09/2026", "d2026-09-03 !d2026-03-09"},
		{"en-US", "14/03/26", "d2026-03-14"},
		{"en-US", "9.3.2026", "d2026-03-09"},
		{"de", "9.3", "!d0000-03-09"},
		{"en", "2026-13-09", "!d2026-13-09"},
		{"es", "9 de marzo de 2026", "d2026-03-09"},
		{"hu", "2026. március 9.", "d2026-03-09"},
		{"vi", "9 tháng 3 năm 2026", "d2026-03-09"},
		{"ja", "令和8年3月9日", "d2026-03-09"},
		{"ko", "2026년 3월", "m2026-03"},
	})
}

func TestTimes(t *testing.T) {
	expectReadings(t, []readingCase{
		{"en", "6:47 PM", "t18:47 !t06:47"},
		{"en", "6:47:05 p.m.", "t18:47:05"},
		{"en", "12:10 am", "t00:10"},
		{"en", "7p", "t19:00"},
		{"en", "7", "!t07:00"},
		{"en", "6:61", "!t06:61"},
		{"en", "noon", "t12:00"},
		{"en", "1:00–2:30 PM", "t13:00 t14:30"},
		{"en", "6:47|PM Modi speaks", "t06:47"},
		{"fr", "18h47", "t18:47"},
		{"de", "18 Uhr", "t18:00"},
		{"ja", "午後6時47分", "t18:47"},
		{"zh", "下午3点半", "t15:30"},
	})
}

func TestOtherNames(t *testing.T) {
	for name, want := range map[string]string{"September": "Sep", "sep": "September", "THU": "Thursday", "Sunday": "Sun", "Sept": ""} {
		if got, _ := lex.OtherName(name); got != want {
			t.Errorf("the other name of %s is %q, want %q", name, got, want)
		}
	}
}

func TestDecimals(t *testing.T) {
	for got, want := range map[lex.Decimal]lex.Decimal{
		lex.ParseDecimal("-1.2500e3"):          "-1250",
		lex.ParseDecimal("-0.0"):               "0",
		lex.ParseDecimal("1999").Shift(-5):     "0.01999",
		lex.ParseDecimal("4.46").Rounded(1)[0]: "4.5",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := lex.Decimal("2.5").Rounded(0); !slices.Equal(got, []lex.Decimal{"3", "2"}) {
		t.Errorf("2.5 rounds to %v, want both neighbours", got)
	}
}

func TestWhatIsFormattedIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		value := float64(random.Int64N(1<<(1+random.IntN(40)))-50) / 100
		for _, locale := range []string{"en-US", "en-IN", "de", "de-CH", "fr", "sv", "ru", "ar", "fa", "bn", "ja"} {
			text := message.NewPrinter(language.Make(locale)).Sprint(number.Decimal(value, number.Scale(2)))
			expectReadings(t, []readingCase{{locale, text, lex.ParseDecimal(fmt.Sprintf("%.2f", value)).Key()}})
		}
		moment := time.Unix(random.Int64N(4e9), 0).UTC()
		keys := lex.DateKeys(moment)[0] + " " + lex.TimeKeys(moment)[1]
		for locale, layout := range map[string]string{
			"en": "Monday, January 2, 2006 at 3:04 PM", "en-US": "1/2/2006 3:04pm", "en-GB": "02/01/2006 15:04", "en-AU": "2 Jan 2006, 15:04",
			"de": "2.1.2006, 15:04 Uhr", "sv": "2006-01-02 15:04", "ja": "2006年1月2日 15時04分",
		} {
			expectReadings(t, []readingCase{{locale, moment.Format(layout), keys}})
		}
	}
}

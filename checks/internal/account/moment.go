package account

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// moment is a date, a time of day, or both.
type moment struct {
	time.Time
	hasYear, hasMonth, hasDay, hasClock bool
	// isWeekday is set for the name of a day.
	isWeekday bool
	// zoned is set for an instant, which a page can show in any time zone.
	zoned bool
}

// The layouts that services write moments in, by what they hold.
var (
	instantLayouts = []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05Z07",
		"2006-01-02 15:04:05 -0700", "2006-01-02 15:04:05 MST", time.RFC1123, time.RFC1123Z, time.RubyDate, "20060102T150405Z"}
	localLayouts = []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", "2006/01/02 15:04:05", "2006/01/02 15:04"}
	dayLayouts   = []string{time.DateOnly, "2006/01/02", "January 2, 2006", "Jan 2, 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "02.01.2006"}
	clockLayouts = []string{"15:04", time.TimeOnly, "3:04 PM", time.Kitchen}
)

func parseMoment(text string) *moment {
	if len(text) > maxMomentLength || !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	for _, kind := range []struct {
		layouts []string
		moment
	}{
		{dayLayouts, moment{hasYear: true, hasMonth: true, hasDay: true}},
		{instantLayouts, moment{hasYear: true, hasMonth: true, hasDay: true, hasClock: true, zoned: true}},
		{localLayouts, moment{hasYear: true, hasMonth: true, hasDay: true, hasClock: true}},
		{[]string{"2006-01"}, moment{hasYear: true, hasMonth: true}},
		{clockLayouts, moment{hasClock: true}},
	} {
		for _, layout := range kind.layouts {
			if parsed, err := time.Parse(layout, text); err == nil {
				kind.Time = parsed
				return &kind.moment
			}
		}
	}
	return nil
}

// A number from 1990 to 2100 in seconds since 1970 may be an instant.
const (
	earliestEpoch = 631152000
	latestEpoch   = 4102444800
	thousand      = 1000
)

// epochMoment reads seconds, milliseconds or microseconds since 1970.
func epochMoment(number float64) *moment {
	for _, per := range []float64{1, thousand, thousand * thousand} {
		if seconds := number / per; seconds >= earliestEpoch && seconds <= latestEpoch {
			return &moment{Time: time.Unix(int64(seconds), 0).UTC(), hasYear: true, hasMonth: true, hasDay: true, hasClock: true, zoned: true}
		}
	}
	return nil
}

// zone is a time zone in which a page might show instants.
type zone struct {
	// location is nil for the zone that each instant is written in, or with own the one that its record names.
	location *time.Location
	own      bool
	// language is that of pages which are likely to use it.
	language string
	// stated is set if the data or the config names it.
	stated bool
}

var (
	asWritten = &zone{stated: true}
	ownZone   = &zone{own: true, stated: true}
	utc       = &zone{location: time.UTC, stated: true}
)

// What it costs to suppose a zone that nothing names. One date in another zone is soon explained.
const (
	localZoneCost = 2.0
	anyZoneCost   = 10.0
)

// worldZones cover the offsets and rules of summer time that most people live by.
var worldZones = sync.OnceValue(func() (zones []*zone) {
	for entry := range strings.FieldsSeq(`America/New_York America/Chicago America/Denver America/Los_Angeles America/Phoenix America/Anchorage
		Pacific/Honolulu America/Halifax America/Mexico_City America/Bogota America/Sao_Paulo=pt Europe/London=pt
		Europe/Berlin=de,fr,es,it,nl,sv,da,nb,no,pl,cs,sk,hu,hr,sr,ca Europe/Athens=el,fi,ro,bg,uk,he Africa/Lagos Africa/Johannesburg
		Europe/Moscow=ru,tr,ar Asia/Tehran=fa Asia/Dubai Asia/Karachi Asia/Kolkata=hi Asia/Dhaka Asia/Bangkok=th,vi,id Asia/Shanghai=zh
		Asia/Tokyo=ja,ko Australia/Adelaide Australia/Brisbane Australia/Sydney Pacific/Auckland`) {
		name, language, _ := strings.Cut(entry, "=")
		if location, err := time.LoadLocation(name); err == nil {
			zones = append(zones, &zone{location: location, language: language})
		}
	}
	return zones
})

func (z *zone) costIn(language string) float64 {
	switch {
	case z.stated:
		return 0
	case language != "" && slices.Contains(strings.Split(z.language, ","), language):
		return localZoneCost
	}
	return anyZoneCost
}

func (z *zone) String() string {
	switch {
	case z.own:
		return "in the zone of its record"
	case z.location == nil:
		return "as written"
	}
	return "in " + z.location.String()
}

// times returns a value's moment as a clock in the zone shows it.
func (z *zone) times(v *value) []time.Time {
	switch {
	case z == asWritten:
		return []time.Time{v.moment.Time}
	case !v.moment.zoned:
		return nil
	case !z.own:
		return []time.Time{v.moment.In(z.location)}
	}
	var times []time.Time
	for r := v.record; r != nil; r = r.parent {
		for _, location := range r.zones {
			times = append(times, v.moment.In(location))
		}
	}
	return times
}

// maxOffset is the furthest that a zone lies from UTC, and every offset is a multiple of quarterHour.
const (
	maxOffset   = 14 * 3600
	quarterHour = 15 * 60
)

// namedZone returns the zone that a value gives: by its name, or as seconds under a key that says so.
func namedZone(text string, keys []string) *time.Location {
	if area, _, ok := strings.Cut(text, "/"); ok && slices.Contains(strings.Fields("Africa America Antarctica Asia Atlantic Australia Europe Indian Pacific Etc US"), area) {
		location, _ := time.LoadLocation(text)
		return location
	}
	if !slices.ContainsFunc(keys, func(key string) bool { return slices.Contains([]string{"timezone", "tz", "offset", "zone"}, key) }) {
		return nil
	}
	if seconds, err := strconv.Atoi(text); err == nil && seconds%quarterHour == 0 && max(seconds, -seconds) <= maxOffset {
		return time.FixedZone("", seconds)
	}
	if parsed, err := time.Parse("Z07:00", strings.TrimPrefix(text, "UTC")); err == nil {
		return parsed.Location()
	}
	return nil
}

// weekdayTable has a line for each language with the long and short names of its days from Sunday on,
// as Unicode's CLDR spells them. An underscore stands for a space.
//
//go:embed weekdays.txt
var weekdayTable string

// weekdayNames gives the days by language and spelling. Short names mean other things in other languages.
var weekdayNames = func() map[string]map[string]time.Weekday {
	languages := map[string]map[string]time.Weekday{}
	for line := range strings.Lines(weekdayTable) {
		language, days, _ := strings.Cut(line, ":")
		languages[language] = map[string]time.Weekday{}
		for day, names := range strings.Split(days, ",") {
			for name := range strings.FieldsSeq(names) {
				languages[language][lex.Tokenize(name).Spelling()] = time.Weekday(day)
			}
		}
	}
	return languages
}()

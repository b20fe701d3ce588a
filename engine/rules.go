package engine

// Rules are the values that a game is played by. Times are in ticks.
//
// The tags declare each value once, for validation, the API and the settings
// form. The engine relies on the ranges and choices that they give: check rules
// from outside with proto.ParseSettings.
type Rules struct {
	Width      int    `json:"width" range:"4..10" group:"Field" label:"Width" unit:"columns"`
	Height     int    `json:"height" range:"10..20" group:"Field" label:"Visible height" unit:"rows"`
	Randomizer string `json:"randomizer" choices:"bag uniform" group:"Field" label:"Piece order"`
	Previews   int    `json:"previews" range:"0..6" group:"Field" label:"Previews"`
	Hold       bool   `json:"hold" group:"Field" label:"Hold"`
	Ghost      bool   `json:"ghost" group:"Field" label:"Ghost piece"`
	LockOut    bool   `json:"lock_out" group:"Field" label:"Locking above the field loses"`

	Kicks string `json:"kicks" choices:"srs+ srs simple none" group:"Movement" label:"Kicks"`
	// With a LockDelay of 0 there is no timer: a piece locks when gravity fails
	// to move it down.
	LockDelay  int    `json:"lock_delay" range:"0..120" group:"Movement" label:"Lock delay" unit:"ticks"`
	LockResets int    `json:"lock_resets" range:"0..30" group:"Movement" label:"Lock resets"`
	Gravity    string `json:"gravity" choices:"ramp levels fixed" group:"Movement" label:"Gravity"`
	// GravityRate is the speed of fixed gravity, and where the ramp starts.
	GravityRate int `json:"gravity_rate" range:"1000..20000000" group:"Movement" label:"Starting gravity" unit:"millionths of a row a tick"`

	Spins        string `json:"spins" choices:"t none" group:"Attack" label:"Spins"`
	Scoring      string `json:"scoring" choices:"guideline lines" group:"Attack" label:"Score"`
	Attack       string `json:"attack" choices:"multiplier guideline plain" group:"Attack" label:"Attack table"`
	GarbageDelay int    `json:"garbage_delay" range:"30..300" group:"Attack" label:"Garbage delay" unit:"ticks"`
	GarbageCap   int    `json:"garbage_cap" range:"1..40" group:"Attack" label:"Garbage per lock" unit:"rows"`
	Messiness    int    `json:"messiness" range:"0..100" group:"Attack" label:"Messiness" unit:"%"`

	// A game is finished once it reaches a goal that is not 0.
	GoalLines   int `json:"goal_lines" range:"0..1000" group:"Solo" label:"Finish after" unit:"lines"`
	GoalSeconds int `json:"goal_seconds" range:"0..3600" group:"Solo" label:"Time limit" unit:"s"`
}

// Preset returns the named rules: versus, guideline, casual or classic.
func Preset(name string) (Rules, bool) {
	r := Rules{
		Width: 10, Height: 20, Randomizer: "bag", Previews: 5, Hold: true, Ghost: true,
		Kicks: "srs+", LockDelay: 30, LockResets: 15, Gravity: "ramp", GravityRate: 20_000,
		Spins: "t", Scoring: "guideline", Attack: "multiplier", GarbageDelay: 30, GarbageCap: 8,
	}
	switch name {
	case "versus":
	case "guideline":
		r.Kicks, r.Attack, r.LockOut = "srs", "guideline", true
	case "casual":
		r.Previews, r.Hold, r.LockOut = 3, false, true
		r.Kicks, r.Gravity = "simple", "levels"
		r.Spins, r.Attack = "none", "plain"
	case "classic":
		r.Height, r.Randomizer, r.LockOut = 15, "uniform", true
		r.Previews, r.Hold, r.Ghost = 0, false, false
		r.Kicks, r.LockDelay, r.LockResets = "none", 0, 0
		r.Gravity, r.GravityRate = "fixed", 33_334 // a row in 30 ticks, rounded up
		r.Spins, r.Scoring, r.Attack = "none", "lines", "plain"
	default:
		return Rules{}, false
	}
	return r, true
}

package engine

// Rules are the values that a game is played by. Times are in ticks.
//
// The tags declare each value once, for validation, the API and the settings
// form. The engine relies on the ranges and choices that they give: check rules
// from outside with proto.ParseSettings. A rule with a "since" tag came with that
// rules version, and at its zero value the game is played as it was before.
type Rules struct {
	Width      int    `json:"width" range:"4..10" group:"Field" label:"Width" unit:"columns"`
	Height     int    `json:"height" range:"10..20" group:"Field" label:"Visible height" unit:"rows"`
	Randomizer string `json:"randomizer" choices:"bag uniform" group:"Field" label:"Piece order"`
	Previews   int    `json:"previews" range:"0..6" group:"Field" label:"Previews"`
	Hold       bool   `json:"hold" group:"Field" label:"Hold"`
	Ghost      bool   `json:"ghost" group:"Field" label:"Ghost piece"`
	LockOut    bool   `json:"lock_out" group:"Field" label:"Locking above the field loses"`
	// With Clutch, a piece that has no room to enter after a clear moves up until it fits.
	Clutch bool `json:"clutch" since:"2" group:"Field" label:"Clutch"`

	Kicks string `json:"kicks" choices:"srs+ srs simple none" group:"Movement" label:"Kicks"`
	// With a LockDelay of 0 there is no timer: a piece locks when gravity fails
	// to move it down.
	LockDelay  int    `json:"lock_delay" range:"0..120" group:"Movement" label:"Lock delay" unit:"ticks"`
	LockResets int    `json:"lock_resets" range:"0..30" group:"Movement" label:"Lock resets"`
	Gravity    string `json:"gravity" choices:"ramp levels fixed" group:"Movement" label:"Gravity"`
	// GravityRate is the speed of fixed gravity, and where the ramp starts.
	GravityRate int `json:"gravity_rate" range:"1000..20000000" group:"Movement" label:"Starting gravity" unit:"millionths of a row a tick"`
	// The ramp adds RampGrowth for each second past RampAfter. At 0 they are 2,500 and 60.
	RampAfter  int `json:"ramp_after" since:"2" range:"0..3600" group:"Movement" label:"Gravity rises after" unit:"s"`
	RampGrowth int `json:"ramp_growth" since:"2" range:"0..100000" group:"Movement" label:"Gravity gains each second" unit:"millionths of a row a tick"`

	Spins        string `json:"spins" choices:"t none" group:"Attack" label:"Spins"`
	Scoring      string `json:"scoring" choices:"guideline lines" group:"Attack" label:"Score"`
	Attack       string `json:"attack" choices:"multiplier guideline plain" group:"Attack" label:"Attack table"`
	GarbageDelay int    `json:"garbage_delay" range:"30..300" group:"Attack" label:"Garbage delay" unit:"ticks"`
	GarbageCap   int    `json:"garbage_cap" range:"1..40" group:"Attack" label:"Garbage per lock" unit:"rows"`
	Messiness    int    `json:"messiness" range:"0..100" group:"Attack" label:"Messiness" unit:"%"`
	// Attacks grow by LateGrowth for each second past LateAfter.
	LateAfter  int `json:"late_after" since:"2" range:"0..3600" group:"Attack" label:"Attacks grow after" unit:"s"`
	LateGrowth int `json:"late_growth" since:"2" range:"0..100" group:"Attack" label:"Attacks gain each second" unit:"thousandths"`

	// With AllSpins, any piece that was turned to where it cannot move is at least a mini.
	AllSpins bool `json:"all_spins" since:"2" group:"Bonuses" label:"Any piece can spin"`
	// A clear that ends a back-to-back chain of SurgeAt or more also sends the
	// chain's length less one. At 0 there is no surge.
	SurgeAt int `json:"surge_at" since:"2" range:"0..20" group:"Bonuses" label:"Surge from a chain of" unit:"clears"`
	// With PerfectChains, every perfect clear is difficult.
	PerfectChains bool `json:"perfect_chains" since:"2" group:"Bonuses" label:"Perfect clears keep the chain"`
	// A PerfectAttack other than 0 is an attack of its own, in place of what the
	// attack table gives for a perfect clear.
	PerfectAttack int `json:"perfect_attack" since:"2" range:"0..40" group:"Bonuses" label:"Perfect clear adds" unit:"rows"`
	// DigBonus is added to a quad or a spin that removes garbage.
	DigBonus int `json:"dig_bonus" since:"2" range:"0..4" group:"Bonuses" label:"Clearing garbage adds" unit:"rows"`
	// For the first Opening pieces, an attack cancels twice its size while at least
	// as many rows wait as the player has sent.
	Opening int `json:"opening" since:"2" range:"0..100" group:"Bonuses" label:"Double cancelling for" unit:"pieces"`

	// A game is finished once it reaches a goal that is not 0.
	GoalLines   int `json:"goal_lines" range:"0..1000" group:"Solo" label:"Finish after" unit:"lines"`
	GoalSeconds int `json:"goal_seconds" range:"0..3600" group:"Solo" label:"Time limit" unit:"s"`
	// GoalGarbage is the rows of garbage that the game starts with, and is finished
	// by clearing. Those beyond half of the field rise as the others are cleared.
	GoalGarbage int `json:"goal_garbage" since:"2" range:"0..100" group:"Solo" label:"Dig through" unit:"rows"`
}

// Preset returns the named rules: versus, league, guideline, casual or classic.
func Preset(name string) (Rules, bool) {
	r := Rules{
		Width: 10, Height: 20, Randomizer: "bag", Previews: 5, Hold: true, Ghost: true,
		Kicks: "srs+", LockDelay: 30, LockResets: 15, Gravity: "ramp", GravityRate: 20_000,
		Spins: "t", Scoring: "guideline", Attack: "multiplier", GarbageDelay: 30, GarbageCap: 8,
	}
	switch name {
	case "versus":
	case "league":
		r.Clutch, r.RampAfter, r.RampGrowth = true, 120, 3_500
		r.LateAfter, r.LateGrowth = 180, 8
		r.AllSpins, r.SurgeAt, r.DigBonus, r.Opening = true, 5, 1, 14
		r.PerfectChains, r.PerfectAttack = true, 5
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

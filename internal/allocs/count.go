package allocs

import (
	"reflect"
	"runtime"
)

// Count returns how many allocations f makes, of which several tiny ones may count as one.
// Its test must not be parallel.
//
// It reads the memory profile, because [testing.AllocsPerRun] also counts what the
// runtime's own goroutines allocate now and then.
func Count(f func()) int {
	name := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	before, rate := profiledUnder(name), runtime.MemProfileRate
	runtime.MemProfileRate = 1
	f()
	runtime.MemProfileRate = rate
	return profiledUnder(name) - before
}

func profiledUnder(function string) (objects int) {
	runtime.GC() // publishes the profile
	var records []runtime.MemProfileRecord
	n, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, whole = runtime.MemProfile(records, true)
	}
	for _, r := range records[:n] {
		if cutShort := len(r.Stack()) == len(r.Stack0); cutShort || passesThrough(r.Stack(), function) {
			objects += int(r.AllocObjects)
		}
	}
	return objects
}

func passesThrough(stack []uintptr, function string) bool {
	frames := runtime.CallersFrames(stack)
	for {
		if frame, more := frames.Next(); frame.Function == function || !more {
			return frame.Function == function
		}
	}
}

// Package harness is what the tests of a whole server share.
//
// A server runs in the test's own process ([Start], [StartCluster]), there on a
// fake clock ([Simulate]), or as the real command ([StartProcess]). Each is a
// [Site], which takes requests and lets a [Player] join.
//
// Everything ends with its test, and reaches no further than loopback. A function
// that returns no error fails the test instead, so it belongs to the test's goroutine.
package harness

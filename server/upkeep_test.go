package server_test

var upkeepAccess = map[string]string{}

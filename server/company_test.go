package server_test

var companyAccess = map[string]string{}

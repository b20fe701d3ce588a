package server_test

var companyAccess = map[string]string{
	"GET /api/v1/presence":            anyCaller,
	"POST /api/v1/presence":           "player",
	"GET /api/v1/me/visibility":       players,
	"POST /api/v1/me/visibility":      players,
	"GET /api/v1/players/{id}/record": players,

	"GET /api/v1/challenges":               "player",
	"POST /api/v1/challenges":              "player",
	"POST /api/v1/challenges/{id}/accept":  "player",
	"POST /api/v1/challenges/{id}/decline": players,
	"DELETE /api/v1/challenges/{id}":       players,

	"GET /api/v1/admin/standing-rooms":           operator,
	"POST /api/v1/admin/standing-rooms":          operator,
	"DELETE /api/v1/admin/standing-rooms/{code}": operator,
}

package projects

import (
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
)

// RaisedRequests returns the ids of those that open missions have raised.
func RaisedRequests(work *ledger.Work) map[mission.RequestID]bool {
	raised := map[mission.RequestID]bool{}
	for _, m := range work.Missions {
		if m.Closed() {
			continue
		}
		for _, id := range m.Requests {
			raised[id] = true
		}
	}
	return raised
}

// ReadRequests returns the requests of open missions that this clone has.
func ReadRequests(
	book *approvals.Book, work *ledger.Work,
) (map[mission.RequestID]approvals.Request, error) {
	raised, requests := RaisedRequests(work), map[mission.RequestID]approvals.Request{}
	for _, read := range []func() ([]approvals.Request, error){book.Recent, book.History} {
		if len(requests) == len(raised) {
			break
		}
		all, err := read()
		if err != nil {
			return nil, err
		}
		for _, request := range all {
			if raised[request.ID] {
				requests[request.ID] = request
			}
		}
	}
	return requests, nil
}

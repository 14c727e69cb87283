package tally

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strings"
)

// ReadJUnit adds the test cases of a report. It takes any other XML for a report that has none.
func (r *Reader) ReadJUnit(files fs.FS, name string) {
	if r.xmlFiles++; r.xmlFiles > maxReports {
		r.reports.refuse("the XML files that the run left are over the limit of %d", maxReports)
	}
	if r.reports.refusal != "" {
		return
	}
	file, err := files.Open(name)
	if err != nil {
		r.reports.refuse("%.200q cannot be opened", name)
		return
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: maxReport + 1}
	switch isReport, err := r.readCases(xml.NewDecoder(limited)); {
	case !isReport:
	case limited.N == 0:
		r.reports.refuse("the report %.200q is over the limit of %d MiB", name, maxReport>>20)
	case !errors.Is(err, io.EOF): // which may quote the file
		r.reports.refuse("the report %.200q is cut off, or is not well-formed XML", name)
	}
	r.reports.add(maxReport+1-limited.N, "the XML files that the run left are")
}

// trouble is what a report says of a test that did not pass.
type trouble struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// readCases returns the error that ends the file, which for a whole one is [io.EOF].
func (r *Reader) readCases(decoder *xml.Decoder) (isReport bool, err error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return isReport, err
		}
		start, _ := token.(xml.StartElement)
		isCase := start.Name.Local == "testcase"
		if isReport = isReport || isCase || start.Name.Local == "testsuite"; !isCase {
			continue
		}
		var test struct {
			Name    string    `xml:"name,attr"`
			Failure []trouble `xml:"failure"`
			Error   []trouble `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		}
		if err := decoder.DecodeElement(&test, &start); err != nil {
			return true, err
		}
		if i := strings.IndexAny(test.Name, "(["); i > 0 { // its parameters
			test.Name = strings.TrimSpace(test.Name[:i])
		}
		for _, t := range append(test.Failure, test.Error...) {
			for line := range strings.Lines(t.Message + "\n" + t.Text) {
				noteUnbuilt(&r.reportedUnbuilt, strings.TrimRight(line, " \r\n"))
			}
		}
		if test.Skipped == nil {
			r.junit.tested(test.Name, test.Failure != nil || test.Error != nil)
		}
	}
}

package aims

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"daren/store"
	"daren/store/records"
	"daren/tools"
)

const (
	platforms = "YouTube TikTok Instagram 抖音 小红书"
	countries = "US 中国 UK 德国 FR JP BR IN ES IT KR ID MX CA"
	topics    = "美妆 Tech Gaming 美食 Fashion 数码 Fitness 旅行 Parenting 宠物 Cars 音乐 Comedy 家居 Finance 户外 Anime 教育"
	bioWords  = "daily 分享 reviews 好物 tips 测评 honest 日常 weekly 开箱 videos 教程 budget 探店 camera 护肤 recipes 露营 london 上海 mum 学生党 vegan 平价"
)

// A roster is the cells of a creator sheet, header first.
type roster [][]string

const followersColumn, handleColumn = 3, 2

// inventRoster returns some creators whose handles differ from those of any other part.
func inventRoster(part, n int) roster {
	in := newInventor(100 + uint64(part))
	platforms, countries, topics, bioWords := strings.Fields(platforms), strings.Fields(countries), strings.Fields(topics), strings.Fields(bioWords)
	r := roster{{"Platform", "Name", "Handle", "Followers", "Avg views", "Country", "Category", "Bio", "Price"}}
	for i := range n {
		followers := int(math.Pow(10, 3+4*in.Float64()))
		r = append(r, []string{
			in.common(platforms), pick(in, []string{in.characters(4), in.word(2) + " " + in.word(3)}),
			fmt.Sprintf("%s%d_%d", strings.ToLower(in.word(2)), part, i), strconv.Itoa(followers), fmt.Sprintf("%.1fk", float64(followers)*(0.1+in.Float64())/1000),
			in.common(countries), in.common(topics), strings.Join([]string{in.common(bioWords), in.common(bioWords), in.word(3), in.common(bioWords)}, " "),
			fmt.Sprint("$", 50+followers/100),
		})
	}
	return r
}

// grow changes every row.
func (r roster) grow() roster {
	for _, row := range r[1:] {
		row[followersColumn] += "0"
	}
	return r
}

func (r roster) csv(t testing.TB) []byte {
	var data bytes.Buffer
	must(t, csv.NewWriter(&data).WriteAll(r))
	return data.Bytes()
}

// xlsx keeps text in the table of shared strings, as Excel does.
func (r roster) xlsx(t testing.TB) []byte {
	f := excelize.NewFile()
	for i, row := range r {
		cells := make([]any, len(row))
		for j, cell := range row {
			if cells[j] = cell; i > 0 && j == followersColumn {
				cells[j], _ = strconv.Atoi(cell)
			}
		}
		must(t, f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells))
	}
	data, err := f.WriteToBuffer()
	must(t, err)
	return data.Bytes()
}

type imported struct{ New, Updated, Refused int }

// imports stores a file and imports it, as "daren import --yes" does.
func (o *office) imports(name string, data []byte, want imported) time.Duration {
	var result tools.Result
	took := timed(func() {
		var file records.Attachment
		o.write(func(w *records.Writer) { file = w.PutAttachment(name, data) })
		result = o.call("import_creators", json.RawMessage("{}"), file)
	})
	var got imported
	if err := json.Unmarshal(result.Data, &got); err != nil || got != want || !result.Applied {
		o.t.Errorf("importing %s gave %+v, not %+v: %s", name, got, want, result.Reason)
	}
	return took
}

// onlyRead is the yardstick for xlsx: excelize streaming the rows, with nothing done to them.
func onlyRead(t testing.TB, data []byte) (rows int) {
	f, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipXMLSizeLimit: 1 << 30})
	must(t, err)
	stream, err := f.Rows("Sheet1")
	must(t, err)
	for ; stream.Next(); rows++ {
		_, err := stream.Columns(excelize.Options{RawCellValue: true})
		must(t, err)
	}
	must(t, stream.Close())
	must(t, f.Close())
	return rows
}

func BenchmarkImport(b *testing.B) {
	const rows = 100_000
	b.Run("csv", func(b *testing.B) {
		first, grown := inventRoster(0, rows).csv(b), inventRoster(0, rows).grow().csv(b)
		onEachStore(b, func(b *testing.B, db store.DB) {
			o := openOffice(b, db, adminAlone)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(o.imports("roster.csv", first, imported{New: rows}).Seconds(), "new-s")
			b.ReportMetric(o.imports("roster.csv", grown, imported{Updated: rows}).Seconds(), "all-changed-s")
		})
	})
	b.Run("xlsx", func(b *testing.B) {
		data := inventRoster(0, rows).xlsx(b)
		onEachStore(b, func(b *testing.B, db store.DB) {
			reading := timed(func() { onlyRead(b, data) })
			importing := openOffice(b, db, adminAlone).imports("roster.xlsx", data, imported{New: rows})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(importing.Seconds(), "new-s")
			b.ReportMetric(reading.Seconds(), "excelize-s")
			b.ReportMetric(importing.Seconds()/reading.Seconds(), "ratio")
		})
	})
}

func TestEveryRowIsImported(t *testing.T) {
	const rows = 300
	o, r := openOffice(t, openBolt(t), adminAlone), inventRoster(0, rows)
	o.imports("roster.csv", r.csv(t), imported{New: rows})
	o.imports("roster.xlsx", r.grow().xlsx(t), imported{Updated: rows})
	if read := onlyRead(t, r.xlsx(t)); read != len(r) {
		t.Errorf("the yardstick read %d rows", read)
	}
}

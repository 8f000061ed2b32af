package playbooks_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/vars"
)

const takesItem = "vars: {item: a, pin: {secret_ref: 'env://SHOP_CODE'}}\nsteps: [{action: click, selector: a}]"

func readFor(book *playbooks.Playbook, path string) (playbooks.Given, error) {
	file, err := playbooks.ReadVars(path)
	if err != nil {
		return nil, err
	}
	return file.For(book)
}

func TestVariablesFiles(t *testing.T) {
	book := playbookstest.Load(t, takesItem)
	for content, want := range map[string]string{
		"\ufeff# Shop\r\n\r\nexport ITEM = Blue mug # on sale\r\nOTHER=1": `{"item":"Blue mug"}`,
		"ITEM=007\nSHOP_CODE=pa$WORD#1=":                                  `{"item":"007","pin":"pa$WORD#1="}`,
		"ITEM=\nOTHER=${HOME}":                                            `{"item":""}`,
		"ITEM= # none":                                                    `{"item":""}`,
		`ITEM=C:\new\it's`:                                                `{"item":"C:\\new\\it's"}`,
		`ITEM='${a} \n "b"' # c`:                                          `{"item":"${a} \\n \"b\""}`,
		`ITEM="a\n\"b\" \${c} # \d"`:                                      `{"item":"a\n\"b\" ${c} # \\d"}`,
		"ITEM=\"a\r\nB=b\"\r\n":                                           `{"item":"a\nB=b"}`,
		"item: a=b":                                                       `{"item":"a=b"}`,
		`{"item": "a\/b \ud83d\ude00"}`:                                   `{"item":"a/b 😀"}`,
		"{\n\t\"item\"\n\t: [1.10, 2, \"3\", true, null, {\"<<\": {}}]}": `{"item":["1.10",2,"3",true,null,{"<<":{}}]}`,

		"A=1\n\nITEM=${A}/x":            "vars:3: ITEM refers to another variable",
		"A=1\nITEM=\"$A\"":              "vars:2: ITEM refers to another variable",
		"A='x\ny'\nITEM=\"hunter2":      "vars:3: the quotes of ITEM are not closed",
		"A=1\nhunter2":                  "vars:2: this line is not NAME=value",
		"ITEM=1\nitem=2":                "vars:2:1: item is given twice",
		"{\"item\": 1,\n  \"Item\": 2}": "vars:2:3: item is given twice",
		"[1]":                           "vars:1:1: a variables file is",
		strings.Repeat("[", 200) + strings.Repeat("]", 200): "nesting is deeper",
	} {
		playbookstest.Write(t, "vars", content)
		given, err := readFor(book, "vars")
		got := vars.JSON(given)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestVariablesFileKeepsAnyJSONText(t *testing.T) {
	book := playbookstest.Load(t, takesItem)
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.String().Draw(r, "text")
		content, _ := json.MarshalIndent(map[string]string{"item": text}, "", "\t")
		playbookstest.Write(t, "vars", string(content))
		if given, err := readFor(book, "vars"); err != nil || given["item"] != text {
			r.Fatalf("%s: got %q, %v", content, given, err)
		}
	})
}

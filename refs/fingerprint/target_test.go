package fingerprint

import "testing"

func TestKinship(t *testing.T) {
	remove := Fingerprint{Role: "button", Name: "Remove item", ID: "remove", TestID: "rm", Field: "op", Row: []string{"Red mug"}}
	for selector, want := range map[string]Kinship{
		`role=button[name="Remove item"]`: Original,
		`text=remove item`:                Original,
		`button#remove`:                   Original,
		`testid=rm`:                       Original,
		`button[name="op"]`:               Original,
		`.btn-remove-item`:                Original,
		`button:has-text("Remove item")`:  Original,
		`li:has-exact-text("Red mug") >> role=button[name="Remove item"]`: Original,

		`role=button[name="Remove item for good"]`: Edited,
		`text=Keep`:   Edited,
		`#keep`:       Edited,
		`testid=keep`: Edited,
		`li:has-exact-text("Blue mug") >> role=button[name="Remove item"]`: Edited,
		`li:has-exact-text("Red mug") >> role=button[name="Keep"]`:         Edited,

		`text=Remove`:                   Uncertain,
		`button`:                        Uncertain,
		`role=button`:                   Uncertain,
		`.remove-item-all`:              Uncertain,
		`footer #remove`:                Uncertain,
		`role=link[name="Remove item"]`: Uncertain,
		`footer >> role=button[name="Remove item"]`: Uncertain,
		`role=button[name="Remove item"] >> nth=1`:  Uncertain,
		`10,20`: Uncertain,
	} {
		target := Target{Selector: selector}
		if got := remove.KinshipWith(target); got != want {
			t.Errorf("%s: got %d, want %d", selector, got, want)
		}
		stamped := remove
		stamped.For = target.Checksum()
		if stamped.KinshipWith(target) != Original || stamped.KinshipWith(Target{Selector: selector, Nth: "1"}) != Edited {
			t.Errorf("%s: its checksum does not decide", selector)
		}
	}
}

package crowd

import "bytes"

// A shared is a message that many are sent.
type shared struct {
	original []byte // as the mirror put it out, which tells it from others
	kept     []byte // a copy that the sockets can keep
	json     []byte // of the common frame
}

func (s *shared) is(data []byte) bool {
	return len(data) == len(s.original) && &data[0] == &s.original[0]
}

// dispatch carries out what the mirror has put out. What many are sent is copied
// once, and the common frame is written as JSON once.
func (c *crowd) dispatch() {
	defer c.out.Reset()
	var common, last shared
	for _, send := range c.out.Sends {
		s := c.sockets[send.To]
		switch {
		case send.To == 0:
			common = shared{send.Data, bytes.Clone(send.Data), c.transcode(send.Data)}
		case send.Close != 0:
			s.Close(send.Close, nil)
		case !send.Unhurried:
			s.Send(send.Data, send.Frame)
		case common.is(send.Data) && s.JSON():
			c.crowds.Pacer.Send(s, common.json, false)
		case common.is(send.Data):
			c.crowds.Pacer.Send(s, common.kept, true)
		default:
			if !last.is(send.Data) {
				last = shared{original: send.Data, kept: bytes.Clone(send.Data)}
			}
			c.crowds.Pacer.Send(s, last.kept, send.Frame)
		}
	}
}

func (c *crowd) transcode(frame []byte) []byte {
	text, err := c.common.Transcode(frame)
	if err != nil {
		panic(err) // the mirror wrote it
	}
	return text
}

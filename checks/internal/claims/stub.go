package claims

type Drawing struct{}
type plot struct{}
type mark struct{}

func (m *mark) clues() []clue              { return nil }
func (j *judge) findPlots([]Drawing)       {}
func (j *judge) judgePlots()               {}
func (j *judge) judgeSuperlatives()        {}
func (j *judge) captionColumns() []*column { return nil }

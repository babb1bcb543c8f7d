package naming

const pageSize = 4096

// pages is a list that grows without copying, and so is never in memory twice. The zero value is empty.
type pages[T any] struct {
	all [][]T
	len int
}

func (p *pages[T]) add(item T) {
	if p.len%pageSize == 0 {
		p.all = append(p.all, make([]T, 0, min(p.len, pageSize)))
	}
	last := &p.all[len(p.all)-1]
	*last, p.len = append(*last, item), p.len+1
}

func (p *pages[T]) at(i int) *T { return &p.all[uint(i)/pageSize][uint(i)%pageSize] }

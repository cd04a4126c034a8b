package explore

import (
	"regexp"
	"strings"
)

// The words in this file only ever add to what a control was seen to do, or to leave undone.

// startingWords matches a text with a word that starts as one of some do. In scripts without spaces, any place will do.
func startingWords(spaced, unspaced string) *regexp.Regexp {
	either := func(list string) string { return strings.ReplaceAll(strings.Join(strings.Fields(list), "|"), "_", " ") }
	return regexp.MustCompile(`(?i)(?:^|[^\pL])(?:` + either(spaced) + `)|` + either(unspaced))
}

var (
	searchWords = startingWords(`search find filter query look_up such recherch cherch filtr busca búsqueda pesquis procur cerca ricerca zoek szukaj wyszuk поиск найти пошук ara$ tìm`, `検索 搜索 搜尋 查找 검색 بحث खोज`)
	viewWords   = startingWords(`sort order_by filter show view only hide group_by period range trier tri$ afficher filtr ordenar ordina mostrar sortier anzeig nur$ sorteer sortuj сортир фильтр показ`, `並び 並べ 絞り 表示 排序 筛选 篩選 显示 정렬 필터`)
	allWords    = startingWords(`all$ all_ any$ any_ every alle tous toutes tout$ todos todas tutti tutte wszystk все усі tümü tất_cả`, `すべて 全て 全部 所有 전체 모두 الكل सभी`)
	commitWords = startingWords(`submit save send apply add create book reserv confirm order checkout pay calculat compute convert generat search find go$ update next continue start play run sign log_in register subscribe done ok$ `+
		`speicher senden absend anwend hinzuf buch bestätig berechn weiter such enregistr envoy appliqu ajout réserv valid calcul suivant `+
		`guard envi aplic añad agreg busca siguiente salv adicion invia aggiung opslaan verstu zapisz wyślij сохран отправ примен добав`,
		`保存 送信 追加 予約 確定 計算 検索 提交 添加 确定 确认 计算 搜索 저장 추가 제출 확인`)
	promptWords = startingWords(`select choose pick please wähl bitte choisi sélection selecci eli[gj] escolh scegli kies wybierz выбер`, `^[-—…]  選択 选择 선택`)
)

var humps = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// words returns all that a control is called, with "searchBox" as two words.
func (c *control) words() string {
	return humps.ReplaceAllString(c.Name+" "+c.Hints+" "+c.Role, "$1 $2")
}

func isSearch(c *control) bool {
	return c.Kind == "text" && (c.Type == "search" || c.Type == "text" && searchWords.MatchString(c.words()))
}

// commits reports whether a button looks like one that acts on what has been filled in.
func commits(c *control) bool {
	return c.Type == "submit" && c.Form != "" || commitWords.MatchString(c.Name)
}

// isPrompt reports whether an option only asks for a choice.
func isPrompt(option string) bool { return promptWords.MatchString(option) }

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
	applyWords  = startingWords(`apply search find filter go$ update calculat compute convert generat refresh anwend such berechn appliqu recherch calcul aplic busca filtr cerca zoek szukaj примен найти`,
		`検索 計算 適用 搜索 计算 应用 검색 적용`)
	commitWords = startingWords(`submit save send add create book reserv confirm order checkout pay next continue start play run sign log_in register subscribe done ok$ `+
		`speicher senden absend hinzuf buch bestätig weiter enregistr envoy ajout réserv valid suivant continu `+
		`guard envi añad agreg siguiente salv adicion invia aggiung avanti opslaan verstu volgende zapisz wyślij dalej сохран отправ добав далее`,
		`保存 送信 追加 予約 確定 次へ 提交 添加 确定 确认 下一步 저장 추가 제출 확인 다음`)
	undoWords   = startingWords(`reset clear cancel undo zurücksetz lösch abbrech réinitial effac annul restablec limpi cancel borrar limpar redefin wissen wyczy сброс очист отмен`, `リセット クリア 重置 清除 取消 초기화 취소`)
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
	return c.Type == "submit" && c.Form != "" || c.says(commitWords) || applies(c)
}

// applies reports whether it looks like one that only brings a view up to date with its fields.
func applies(c *control) bool { return c.says(applyWords) }

func undoes(c *control) bool { return c.Type == "reset" || undoWords.MatchString(c.Name) }

// says reports whether a button has one of some words for its name, and is not there to take something back.
func (c *control) says(words *regexp.Regexp) bool {
	return c.isButton() && len(c.Name) <= 2*maxLabel && words.MatchString(c.Name) && !undoes(c)
}

// isPrompt reports whether an option only asks for a choice.
func isPrompt(option string) bool { return promptWords.MatchString(option) }

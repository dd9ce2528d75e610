# What a designer is told about a pack. The checks name these, and give what stands in braces.

# checks/abilities.py
watcher_must_stay:
  en: Only a card that stays in play can watch.
  ja: 「watches」を持てるのは、場に残るカードだけです。
unwatchable_timing:
  en: An ability that watches has one of the timings {allowed}.
  ja: 「watches」を持つ能力のタイミングは、{allowed} のいずれかです。
only_animals_do_this:
  en: This happens only to animals. Say which of them this card "watches".
  ja: これは動物にだけ起こります。どの動物に反応するかを「watches」に書いてください。
wrong_timing:
  en: This kind of card cannot have this timing.
  ja: この種類のカードには、このタイミングを付けられません。
no_timing:
  en: It is missing.
  ja: 指定がありません。
timings_allowed:
  en: The choices are {allowed}.
  ja: 選べるのは {allowed} です。
timing_cannot_choose:
  en: An ability that is {timing} cannot choose an effect.
  ja: '{timing} の能力では、効果を選べません。'
too_few_effects:
  en: Give at least two effects to choose from.
  ja: 選択肢となる効果を2つ以上書いてください。
timing_is_free:
  en: An ability that is {timing} cannot have a cost.
  ja: '{timing} の能力には、コストを付けられません。'
empty_cost:
  en: This costs nothing, so leave it out.
  ja: コストが何もないので、省いてください。
timing_never_asks:
  en: An ability that is {timing} never asks, so it takes no "may".
  ja: '{timing} の能力は使うかどうかを尋ねないので、「may」は付けられません。'
added_cost_declined:
  en: An added cost cannot be declined.
  ja: 追加コストは断れません。
uses_not_at_will:
  en: Only optional and drop_zone abilities have this.
  ja: これを持てるのは、optional と drop_zone の能力だけです。
no_effect:
  en: An ability needs at least one effect.
  ja: 能力には効果が1つ以上必要です。
watches_itself:
  en: An ability with no "watches" already watches its own card.
  ja: 「watches」のない能力は、もともとそのカード自身に反応します。
watches_nothing_alive:
  en: Watch animals or players, such as "your_animals", or equipment's "bearer".
  ja: 「your_animals」や装備品の「bearer」など、動物かプレイヤーを指定してください。
watches_players:
  en: Only on_damage and on_effect_damage can watch players.
  ja: プレイヤーに反応できるのは on_damage と on_effect_damage だけです。
energy_on_play:
  en: To make a card take more energy, use the effect change_cost.
  ja: 必要なエナジーを増やすには、効果 change_cost を使ってください。
cannot_exhaust:
  en: Only an animal can do this, as it watches or in {timings}.
  ja: これができるのは動物だけで、「watches」を持つ能力か {timings} の能力に限ります。
cannot_exclude_self:
  en: Only drop_zone, on_drop and a card's own on_destroyed can do this.
  ja: これができるのは、drop_zone、on_drop と、そのカード自身の on_destroyed だけです。
sacrifice_of_another:
  en: A sacrifice is of "self" or "your_animal".
  ja: sacrifice には「self」か「your_animal」を指定してください。
sacrifice_not_in_play:
  en: This card is not in play at this timing, so it cannot be sacrificed.
  ja: このタイミングではこのカードは場にないので、sacrifice にできません。
sacrifice_at_random:
  en: A sacrifice is chosen, never picked at random.
  ja: sacrifice は選ぶもので、ランダムにはできません。
sacrifice_of_self_filtered:
  en: A sacrifice of "self" takes no filter. Use a condition.
  ja: 「self」の sacrifice は絞り込めません。条件（conditions）を使ってください。

# checks/amounts.py
counts_a_choice:
  en: '"{word}" chooses, so it cannot be counted.'
  ja: 「{word}」は選ぶための指定なので、数えられません。
counts_players:
  en: Players cannot be counted.
  ja: プレイヤーは数えられません。
counts_what_left:
  en: Cards that have left cannot be counted. Their "stat" can still be read.
  ja: 離れたカードは数えられません。「stat」を読むことはできます。
counts_what_is_hidden:
  en: Hands and decks are hidden, so only their size counts (A6.22).
  ja: 手札と山札は非公開なので、数えられるのは枚数だけです（A6.22）。
negative_amount:
  en: Only boost and change_cost take a number below 0.
  ja: 負の数を使えるのは、boost と change_cost だけです。
two_readings:
  en: Give "{one}" or "{other}", not both.
  ja: 「{one}」と「{other}」は、どちらか一方だけを書いてください。
limit_on_a_constant:
  en: A limit needs "per", "stat" or "counter".
  ja: limit には「per」「stat」「counter」のいずれかが必要です。
of_without_a_stat:
  en: '"of" says whose "stat" is read, and there is none.'
  ja: 「of」は誰の「stat」を読むかの指定ですが、「stat」がありません。
counters_of_no_card:
  en: Counters are read of "self", "bearer", "foe", "that", "same" or "field", which must be a card.
  ja: カウンターは、「self」「bearer」「foe」「that」「same」「field」のうち、カードであるものから読みます。
life_of_no_player:
  en: Life is read of "you" or "opponent".
  ja: ライフは「you」か「opponent」から読みます。
no_such_stat:
  en: This card has no such stat. Say whose it is, with "of".
  ja: このカードにその数値はありません。誰の数値かを「of」に書いてください。
stat_of_a_player:
  en: A player has only "life", which is read of "you" or "opponent".
  ja: プレイヤーの数値は「life」だけで、「you」か「opponent」から読みます。
stat_of_many:
  en: A card's stat is read of "self", "bearer", "foe", "that" or "same".
  ja: カードの数値は、「self」「bearer」「foe」「that」「same」のいずれかから読みます。
not_one_condition:
  en: Give exactly one of "field", "count", "amount" and "turn".
  ja: 「field」「count」「amount」「turn」のうち、1つだけを書いてください。
turn_never_comes:
  en: This timing comes on your own turns only (A9.3).
  ja: このタイミングは、自分のターンにしか来ません（A9.3）。
constant_condition:
  en: A fixed number is no condition. Give "per", "stat" or "counter".
  ja: 決まった数は条件になりません。「per」「stat」「counter」のいずれかを書いてください。
needless_bounds:
  en: Only "count" and "amount" take bounds.
  ja: 範囲を付けられるのは、「count」と「amount」だけです。
empty_bounds:
  en: No number is within these bounds.
  ja: この範囲に入る数はありません。
unknown_terrain:
  en: No field has the terrain {name}.
  ja: 地形が{name}のフィールドはありません。

# checks/cards.py
animal_needs_diet:
  en: 'An animal needs a diet: carnivore, herbivore, omnivore or piscivore.'
  ja: 動物には食性（diet）が必要です。carnivore、herbivore、omnivore、piscivore から選んでください。
animal_needs_health:
  en: An animal needs a health of at least 1.
  ja: 動物には1以上の体力（health）が必要です。
energy_needs_colour:
  en: 'Energy needs a colour: meat, plant or fish.'
  ja: エナジーには色（colour）が必要です。meat、plant、fish から選んでください。
event_needs_abilities:
  en: An event needs an ability.
  ja: イベントには能力が必要です。
item_needs_abilities:
  en: An item needs an ability.
  ja: アイテムには能力が必要です。
field_needs_terrain:
  en: A field needs a terrain, such as forest or sea.
  ja: フィールドには、forest や sea などの地形（terrain）が必要です。
id_taken_here:
  en: A card in this pack already has this id.
  ja: このパックに、同じIDのカードがすでにあります。
id_taken:
  en: A card in the base set or another pack already has this id.
  ja: 基本セットかほかのパックに、同じIDのカードがすでにあります。
name_taken:
  en: A deck list could not tell this from {name}.
  ja: デッキリストで{name}と区別できません。
bad_pack_id:
  en: A pack's id has only lower-case letters, digits, - and _.
  ja: パックのIDに使えるのは、英小文字、数字、- と _ だけです。
no_cards:
  en: A pack needs at least one card.
  ja: パックにはカードが1枚以上必要です。
too_many_counters:
  en: A pack can have at most {most} kinds of counter.
  ja: 1つのパックで使えるカウンターは{most}種類までです。
bad_card_id:
  en: A card needs an id of lower-case letters, digits, - and _, with a letter first.
  ja: カードにはIDが必要です。英小文字で始め、英小文字、数字、- と _ だけを使ってください。
no_name:
  en: A card needs a name in English, under "en".
  ja: カードには英語の名前が必要です。「en」に書いてください。
name_without_a_letter:
  en: A name needs at least one letter.
  ja: 名前には、数字や記号でない文字が1つ以上必要です。
no_kind:
  en: 'A card needs a kind: animal, energy, event, field, item or equipment.'
  ja: カードには種類（kind）が必要です。animal、energy、event、field、item、equipment から選んでください。
second_on_play:
  en: A card can have only one on_play ability.
  ja: on_play の能力は、1枚のカードに1つまでです。
field_of_another_kind:
  en: A card of the kind {kind} has no "{field}".
  ja: 種類が {kind} のカードに「{field}」はありません。
terrain_of_conditions:
  en: This is for conditions only. Give one kind, such as sea or river.
  ja: これは条件にだけ使えます。sea や river など、地形を1つ書いてください。
bad_own_terrain:
  en: A field has one terrain. One of your own needs a name in English, under "en".
  ja: フィールドの地形は1つです。独自の地形には、英語の名前を「en」に書いてください。
own_terrain_is_ours:
  en: Gyoji has this terrain already. Write just its word under "terrain".
  ja: この地形はGyojiにすでにあります。「terrain」にその語だけを書いてください。
repeated_keyword:
  en: A keyword is listed twice.
  ja: 同じキーワードが2回書かれています。
tag_without_a_name:
  en: A tag needs a name in English, under "en".
  ja: タグには英語の名前が必要です。「en」に書いてください。
repeated_tag:
  en: A tag is listed twice.
  ja: 同じタグが2回書かれています。
keywords_on_a_player:
  en: Keywords go to an animal, and only a player can wear this.
  ja: キーワードは動物に付きますが、これを装備できるのはプレイヤーだけです。

# checks/effects.py
no_deed:
  en: Say what the effect does, such as damage, draw or boost.
  ja: damage、draw、boost など、効果の内容を書いてください。
effect_not_in_timing:
  en: An ability that is {timing} can only {allowed}.
  ja: '{timing} の能力にできるのは、{allowed} だけです。'
cost_changed_too_late:
  en: Only on_play and continuous abilities can change a cost.
  ja: コストを変えられるのは、on_play と continuous の能力だけです。
needless_duration:
  en: 'Only these have a duration: {allowed}.'
  ja: 期間を持てるのは、{allowed} だけです。
continuous_duration:
  en: A continuous effect lasts while its card is in play.
  ja: continuous の効果は、そのカードが場にある間ずっと続きます。
conditions_on_change_cost:
  en: Put the conditions of change_cost on its ability.
  ja: change_cost の条件は、能力のほうに書いてください。
needless_target:
  en: This {kind} takes no "target".
  ja: この {kind} に「target」は付けられません。
empty_boost:
  en: Give "attack", "health" or both.
  ja: 「attack」か「health」、またはその両方を書いてください。
no_keyword:
  en: Name the keyword to grant.
  ja: 与えるキーワードを書いてください。
becomes_no_animal:
  en: An animal can become only an animal, and {name} is not one.
  ja: 動物は動物にしかなれませんが、{name}は動物ではありません。
bad_destination:
  en: A {kind} puts cards into hand, battle, energy or drop.
  ja: '{kind} のカードの行き先は、hand、battle、energy、drop のいずれかです。'
counter_without_a_name:
  en: A counter needs a name in English, under "en".
  ja: カウンターには英語の名前が必要です。「en」に書いてください。
look_without_top:
  en: Say how many cards to look at, with "top".
  ja: 見る枚数を「top」に書いてください。
takes_more_than_seen:
  en: This takes more cards than it looks at.
  ja: 取る枚数が、見る枚数より多くなっています。
filters_what_is_not_taken:
  en: A look that takes nothing has no "where" or "to".
  ja: 何も取らない look に、「where」や「to」は付けられません。
amount_of_0:
  en: An amount of 0 does nothing.
  ja: 量が0では何も起こりません。
unknown_token:
  en: There is no token with the id {name}.
  ja: IDが{name}のトークンはありません。
not_a_token:
  en: '{name} is not marked "token: true".'
  ja: '{name}には「token: true」がありません。'
no_target:
  en: This {kind} needs a "target".
  ja: この {kind} には「target」が必要です。
wrong_target:
  en: '{kind} works on {wanted}, and "{word}" here is {found}.'
  ja: '{kind} の対象は{wanted}ですが、ここでの「{word}」は{found}です。'
wrong_scope:
  en: '{kind} takes {scopes}.'
  ja: '{kind} に指定できるのは {scopes} です。'
aims_at_players_too:
  en: Only an effect that works on animals and players can aim at "{word}".
  ja: 「{word}」を対象にできるのは、動物にもプレイヤーにも働く効果だけです。
continuous_choice:
  en: A continuous effect cannot choose.
  ja: continuous の効果は、対象を選べません。
cannot_revive_itself:
  en: Only an animal that is not a token can revive itself.
  ja: 自分自身を revive できるのは、トークンでない動物だけです。
revives_an_enemy:
  en: Only your own animals can be revived.
  ja: revive できるのは、自分の動物だけです。

# checks/selectors.py
no_scope:
  en: Say where to look, with "of".
  ja: どこから探すかを「of」に書いてください。
no_self:
  en: This card is not in play at this timing, so "self" is nothing.
  ja: このタイミングではこのカードは場にないので、「self」は何も指しません。
no_bearer:
  en: Only equipment that is in play has a "bearer".
  ja: 「bearer」があるのは、場にある装備品だけです。
no_foe:
  en: Only on_attack, on_battle and on_kill abilities have a "foe".
  ja: 「foe」があるのは、on_attack、on_battle、on_kill の能力だけです。
no_that:
  en: Only an ability that "watches" has a "that".
  ja: 「that」があるのは、「watches」を持つ能力だけです。
no_same:
  en: '"same" needs an earlier effect or a sacrifice, and is not for continuous.'
  ja: 「same」には先行する効果か sacrifice が必要です。continuous では使えません。
needless_count:
  en: Nothing is chosen from "{word}" here, so it takes no count.
  ja: ここでは「{word}」から何も選ばないので、count は付けられません。
needless_random:
  en: Nothing can be picked at random from "{word}" here.
  ja: ここでは「{word}」からランダムに選べません。
needless_other:
  en: '"other" means nothing for "{word}".'
  ja: 「{word}」に「other」を付けても意味がありません。
filters_players:
  en: Players pass any filter, so leave it out.
  ja: プレイヤーは絞り込めないので、省いてください。
too_few_filters:
  en: Give at least two filters to choose from.
  ja: 絞り込みを2つ以上書いてください。
nested_any_of:
  en: An any_of cannot hold another. Make them one list.
  ja: any_of の中に any_of は書けません。1つのリストにまとめてください。
empty_filter:
  en: An empty filter matches every card, so leave any_of out.
  ja: 空の絞り込みはすべてのカードに一致するので、any_of を省いてください。
unknown_tag:
  en: No card has the tag {name}.
  ja: タグ{name}を持つカードはありません。
nothing_matches:
  en: No card here can match this together with the rest.
  ja: これとほかの指定を同時に満たすカードはありません。
only_in_play:
  en: Only cards in play can match "{part}".
  ja: 「{part}」に一致するのは、場のカードだけです。
minimum_above_maximum:
  en: This is above {high}, so nothing can match.
  ja: '{high} より大きいので、何にも一致しません。'
unknown_counter:
  en: No card adds a counter called {name}.
  ja: '{name}というカウンターを置くカードはありません。'
unknown_card:
  en: There is no card with the id {name}.
  ja: IDが{name}のカードはありません。

# limits.py
unknown_field:
  en: This has a field that this version of Gyoji does not know.
  ja: このバージョンのGyojiが知らない項目があります。
long_list:
  en: 'This list has {count:,} items: the limit is {most:,}.'
  ja: このリストは{count:,}項目あります。上限は{most:,}です。
unknown_value:
  en: This is not a {kind} that Gyoji knows.
  ja: Gyojiが知っている {kind} ではありません。
large_number:
  en: 'This number is too large: the limit is {most:,}.'
  ja: 数が大きすぎます。上限は{most:,}です。
long_text:
  en: 'This has {count:,} characters: the limit is {most}.'
  ja: '{count:,}文字あります。上限は{most}文字です。'
invisible_character:
  en: This has the invisible or control character U+{code:04X}.
  ja: 見えない文字または制御文字 U+{code:04X} が含まれています。

# advice.py
on_attacked:
  en: on_attack is the attacker's timing. on_battle is also the defender's.
  ja: on_attack は攻撃する側のタイミングです。on_battle は攻撃される側にも起こります。
on_killed:
  en: on_destroyed is the timing of the animal that falls, and on_kill the victor's.
  ja: on_destroyed は倒された動物の、on_kill は倒した動物のタイミングです。
use_any_of:
  en: 'For several, write any_of: [{{{part}: …}}, {{{part}: …}}].'
  ja: '複数の場合は any_of: [{{{part}: …}}, {{{part}: …}}] と書いてください。'
use_watches:
  en: 'To react to another animal or a player, write "timing: {timing}" and say whom it "watches".'
  ja: 'ほかの動物やプレイヤーに反応するには、「timing: {timing}」とし、相手を「watches」に書いてください。'

# loading.py
too_many_bytes:
  en: 'This is too large: the limit is {most:,} bytes.'
  ja: 大きすぎます。上限は{most:,}バイトです。
not_compiled:
  en: This is not a compiled pack, or it is damaged.
  ja: コンパイル済みのパックではないか、壊れています。
too_many_cards_in_game:
  en: A game can have at most {most:,} cards.
  ja: 1つの対戦で使えるカードは{most:,}種までです。
too_many_parts:
  en: 'This pack is too large: the limit is {most:,} parts.'
  ja: パックが大きすぎます。要素の数の上限は{most:,}です。

# binding.py
too_many_packs:
  en: A game can have at most {most} packs.
  ja: 1つの対戦で使えるパックは{most}個までです。
too_many_bytes_in_game:
  en: A game's packs can have at most {most:,} bytes.
  ja: 1つの対戦のパックは、合計{most:,}バイトまでです。

# pictures.py
where_pictures_are:
  en: The browser shows them all under Cards. Or leave the picture out.
  ja: 使える絵は、ブラウザの「カード」で一覧できます。絵は省略もできます。
unknown_picture:
  en: There is no picture called {name}.
  ja: '{name}という絵はありません。'

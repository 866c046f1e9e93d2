package language

// padding is a phrase that changes nothing.
type padding struct{}

// fillers are the words that no reading depends on. A word that could narrow, turn or relate anything does not belong here.
var fillers = wordSet(`
	, = / a an the of in on at for from to with by and or as about around across throughout during within inside into over
	is are was were be been being am do does did has have had having can could would should might shall
	i we you me my our your it its they them their that this these those there what which where when how whats
	please kindly thanks thank hi hello hey ok okay so well just only also too then but instead again actually really exactly roughly approximately quick quickly
	show shows showing tell give get gets got find fetch list display see view look looks looking check know want need like let lets help
	plot plots plotted chart charts graph graphs draw visualise visualize visualisation visualization diagram table picture figure
	make create generate produce provide retrieve pull return report compute calculate determine estimate identify search query select filter
	analyse analyze analysis examine explore investigate describe study assess inspect put use using add keep switch try repeat same
	argo data dataset database value values reading readings measurement measurements observation observations record records result results
	information info detail details level levels concentration concentrations content amount pattern patterns insights
	water waters seawater sea seas ocean oceans oceanic oceanographic marine region area basin zone box location locations position positions
	place places spot spots point points part coordinates coords date dates time times period season
	measure measures measured measuring recorded recording observed reported collected taken sampled made seen found logged captured detected gathered read
	took take collect saw occur occurred happen located situated present exist exists available stored loaded
	carry carries carrying equipped fitted run runs operate operates operated managed owned owns belong belongs belonging handled processed
	all any some both whole entire overall total altogether general generally much ones one unique distinct different
	grab dig share supply present render sketch tabulate enumerate name locate pinpoint quantify characterise characterize outline overlay obtain extract output print open
	review evaluate gauge say says suggest indicate reveal learn understand wish love appreciate trying hoping mind seeking plotting displaying giving telling finding
	hold holds held contain contains containing cover covers covered covering spanning span provided returned delivered sent contributed registered produced acquired obtained
	completed done performed conducted archived listed included involved encountered experienced visited visit entered passed passing crossed sitting floating
	sit sits stand stands lie lies lying come comes came feel feels seem seems appear appears tend tends through layer reach reaches reached id ids wmo handle handles process processes manage manages own makes takes gives
	sir madam dear mate buddy dude guys friend cheers yo um hmm oh alright right yes yeah sure sorry maybe perhaps basically simply specifically particularly especially briefly
	simple brief nice detailed full complete comprehensive exact approximate rough actual numeric numerical
	thing things something anything stuff situation behaviour behavior features figures numbers sample samples entries collection archive store system
	instrument instruments sensor structure field fields environment vicinity sector domain entirety terms case example
	curious wondering interested possible able respectively inclusive known go goes went gone
`)

var paddingTerms = []term{
	{"thank you | if (possible | you can | you could) | out of (curiosity | interest) | for (me | us) | (tell | show | give | get | help | let) (me | us) | " +
		"(would | will) you | as well [as] | along with | together with | in terms of | based on | according to | regarding | concerning | with (respect | regard) to | " +
		"(break | broken | breaking) [it | that | this | them] down | breakdown | (split | group) (it | that | this | them) | pull up | dig up | check out | print out | figure out | point out | write down | look at | come up with | sum up | show up | bring up | look up | find out | work out | " +
		"(zoom | focus) [in] on | (narrow | restrict) [it | that | this] [down] | kind of | sort of | good (morning | afternoon | evening) | any idea | whether | " +
		"for (my | our | a | an) [school | research | class | college] (thesis | paper | project | research | report | class | homework | assignment | study | presentation | students | dissertation) | " +
		"i am (a | an) [phd | graduate | marine] (student | researcher | teacher | scientist | oceanographer | biologist) | i am (studying | researching | working on) | " +
		"hi there | hello there | excuse me | by the way | in advance | many thanks | thanks a lot | much appreciated | any chance | " +
		"(walk | take) me through | on (file | hand) | at all | more or less | all together | out there | first of all | " +
		"in situ | change (it | that | this | the (depth | year | period | place | region | variable)) to | going on | happening | up for | quick question | i wonder | do you mind | a bit | year round", padding{}},
}

// shorthandTerms are the spellings of chat, and Hindi as it is typed in Latin letters.
var shorthandTerms = []term{
	{"pls | plz | thx | pl | kya | hai | hain | tha | thi | ka | ki | ke | mein | batao | dikhao | kitna | kitni", rewording{}},
	{"teh | hte | da", rewording{words: "the"}},
	{"wat | wht | waht | whta", rewording{words: "what"}},
	{"hw | hwo", rewording{words: "how"}},
	{"hows", rewording{words: "how is"}},
	{"wheres", rewording{words: "where is"}},
	{"u", rewording{words: "you"}},
	{"r", rewording{words: "are"}},
	{"im", rewording{words: "i am"}},
	{"gimme | shw | sho | shwo", rewording{words: "show"}},
	{"rn | atm", rewording{words: "right now"}},
	{"wanna", rewording{words: "want"}},
	{"abt", rewording{words: "about"}},
	{"nad | adn", rewording{words: "and"}},
	{"b / w | btw | btwn", rewording{words: "between"}},
	{"frm", rewording{words: "from"}},
	{"tmp | tempr | tapman | taapman", rewording{words: "temperature"}},
	{"dept | dpth", rewording{words: "depth"}},
	{"lst | lsat", rewording{words: "last"}},
	{"dont | doesnt | didnt | isnt | arent | wasnt | werent", rewording{words: "do not"}},
	{"monthwise", rewording{words: "by month"}},
	{"yearwise", rewording{words: "by year"}},
	{"(all | anything | everything | everywhere | anywhere) but | but not", rewording{words: "except"}},
}

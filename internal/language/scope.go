package language

// beyond is something that Argo floats cannot tell.
type beyond struct {
	reason string
	// instead names what they measure that comes closest.
	instead string
}

func unmeasured(what, instead string) beyond {
	return beyond{"Argo floats do not measure " + what + ".", instead}
}

var (
	theFuture   = beyond{"Argo floats record what has happened, and FloatChat makes no forecasts.", "temperature trend"}
	theCurrents = unmeasured("currents directly", "drift speed")
	theSeabed   = unmeasured("the depth of the sea floor", "deepest profile")
)

var scopeTerms = []term{
	{"wave+s [height+s] | swell+s | surf | surfing | sea state | how (rough | choppy | calm) | choppy | (rough | calm) (sea+s | water+s) | tsunami+s", unmeasured("waves", "surface temperature")},
	{"wind+s [speed+s] | windy | gust+s | weather | rain | rainfall | raining | rainy | precipitation | humidity | cloud+s | cloudy | snow | evaporation | " +
		"(air | atmospheric | land) (temperature+s | pressure | quality) | storm+s | stormy", unmeasured("the weather", "surface temperature")},
	{"cyclone+s | hurricane+s | typhoon+s", beyond{"FloatChat has no record of storms, so give the track with `--line FILE` or name a place, and add the date, as in “before and after 12 October 2013”.", "cyclone heat potential"}},
	{"tide+s | tidal | sea level+s [rise] | sea surface height | ssh | altimetry", unmeasured("tides or sea level", "heat content")},
	{"[ocean | surface] currents | ocean current | current (speed+s | velocity | velocities | direction | strength) | velocity | circulation | how (strong | fast) is the (gulf stream | kuroshio | current) | rip (current+s | tide+s) | eddy | eddies",
		theCurrents},
	{"fish | fishes | fishing | fishery | fisheries | tuna | cod | mackerel | anchovies | lobster+s | crab+s | prawn+s | octopus | seabird+s | bird+s | seaweed | kelp | mangrove+s | sardine+s | salmon | whale+s | shark+s | dolphin+s | turtle+s | coral+s | reef+s | bleaching | jellyfish | " +
		"seal+s | penguin+s | squid | shrimp | krill | zooplankton | animal+s | species | marine life | biodiversity | bacteria", unmeasured("animals", "chlorophyll")},
	{"plastic+s | microplastic+s | pollution | polluted | oil [spill+s] | mercury | sewage | radioactivity | garbage", unmeasured("pollution", "oxygen")},
	{"[p] co 2 | pco 2 | carbon [dioxide] | alkalinity | methane", unmeasured("carbon directly", "pH")},
	{"phosphate+s", beyond{"Argo floats do not measure phosphate, but the World Ocean Atlas has its long-term mean.", "atlas phosphate"}},
	{"silicate+s", beyond{"Argo floats do not measure silicate, but the World Ocean Atlas has its long-term mean.", "atlas silicate"}},
	{"iron | ammonium", unmeasured("that nutrient", "nitrate")},
	{"[sea] ice | iceberg+s | glacier+s", unmeasured("ice", "surface temperature")},
	{"bathymetry | seabed | seafloor | (sea | ocean) (floor | bed) | trench | earthquake+s | volcano | sediment+s", theSeabed},
	{"ship+s | shipping | vessel+s | boat+s | submarine+s | shipwreck+s | satellite+s | glider+s", beyond{"FloatChat holds the data of Argo floats alone.", "floats"}},
	{"lake+s | river+s | caspian [sea] | dead sea | aral sea", beyond{"Argo floats drift in the open sea, not in lakes or rivers.", "salinity"}},
	{"will | forecast+s | forecasting | predict | predicted | prediction+s | projection+s | projected | future | tomorrow | going to (be | get | warm | cool | rise | change) | (likely | expected | set) to | " +
		"(next | coming) (week+s | month+s | year+s | decade+s | century | season | summer | winter | spring | autumn | monsoon)", theFuture},
	{"why | how come | what (makes | drives | explain+s | controls) | cause+s | caused | causing | reason+s | because | blame", beyond{"Argo floats show what the water was like, but not why.", "temperature over time"}},
	{"beach | beaches | hotel+s | restaurant+s | flight+s | holiday+s | mars | moon | poem | joke | recipe | story | song | stock+s | price+s | bitcoin | football | cricket | movie+s | president | capital of", beyond{"FloatChat answers questions about the ocean from Argo floats.", "temperature"}},
	{"safe to (swim | sail | dive | fish) | (can | should) (i | we) (swim | sail | dive) | visibility | water quality", beyond{"Argo floats cannot tell how safe or how clear the water is.", "surface temperature"}},
	{"delete | erase | drop table | truncate | insert | overwrite", beyond{"A question can read the data, but not change it.", "data coverage"}},
}

package geo

// SeaID names one of the IHO Sea Areas. IDs are stored in databases, so they never change.
type SeaID uint8

// NoSea is the ID of a position on land, or too far from any sea's polygon.
const NoSea SeaID = 0

// Name returns the sea's usual English name, or "" for NoSea and unknown IDs.
func (id SeaID) Name() string {
	if int(id) >= len(seas) {
		return ""
	}
	return seas[id].name
}

// IHOName returns the sea's name as the IHO Sea Areas spell it, or "" for NoSea and unknown IDs.
func (id SeaID) IHOName() string {
	if int(id) < len(seas) && seas[id].ihoName != "" {
		return seas[id].ihoName
	}
	return id.Name()
}

// The regions that take in others.
const (
	arctic               = "Arctic Ocean"
	atlantic             = "Atlantic Ocean"
	northAtlantic        = "North Atlantic Ocean"
	southAtlantic        = "South Atlantic Ocean"
	indian               = "Indian Ocean"
	pacific              = "Pacific Ocean"
	northPacific         = "North Pacific Ocean"
	southPacific         = "South Pacific Ocean"
	mediterranean        = "Mediterranean Sea"
	easternMediterranean = "Eastern Mediterranean"
	westernMediterranean = "Western Mediterranean"
)

// seas is indexed by SeaID. The IHO Sea Areas do not say which ocean a sea belongs to, so these are choices:
//
//   - The Mediterranean, the Black Sea (with Marmara and Azov) and the Baltic (with its gulfs) are in no ocean.
//     Their water is unlike the Atlantic's, and their floats would shift its means.
//   - The Indian Ocean has the Red Sea, the Persian Gulf, the Strait of Malacca, the Timor and Arafura Seas
//     and the Great Australian Bight. Bass Strait is in the South Pacific.
//   - The other Indonesian seas and the South China Sea are in the Pacific, north or south as most of each lies.
//   - The Arctic Ocean has the Norwegian and Greenland Seas, Davis Strait, Baffin Bay and Hudson Bay.
//     The Labrador Sea is in the North Atlantic and the Bering Sea in the North Pacific.
//   - The Southern Ocean is all water south of 60°S.
var seas = [...]struct {
	name    string
	ihoName string // where it differs
	partOf  string
}{
	1:   {name: "Río de la Plata", ihoName: "Rio de La Plata", partOf: southAtlantic},
	2:   {name: "Bass Strait", partOf: southPacific},
	3:   {name: "Great Australian Bight", partOf: indian},
	4:   {name: "Tasman Sea", partOf: southPacific},
	5:   {name: "Mozambique Channel", partOf: indian},
	6:   {name: "Savu Sea", partOf: southPacific},
	7:   {name: "Timor Sea", partOf: indian},
	8:   {name: "Bali Sea", partOf: southPacific},
	9:   {name: "Coral Sea", partOf: southPacific},
	10:  {name: "Flores Sea", partOf: southPacific},
	11:  {name: "Solomon Sea", partOf: southPacific},
	12:  {name: "Arafura Sea", partOf: indian},
	13:  {name: "Gulf of Boni", partOf: southPacific},
	14:  {name: "Java Sea", partOf: southPacific},
	15:  {name: "Ceram Sea", partOf: southPacific},
	16:  {name: "Bismarck Sea", partOf: southPacific},
	17:  {name: "Banda Sea", partOf: southPacific},
	18:  {name: "Gulf of California", partOf: northPacific},
	19:  {name: "Bay of Fundy", partOf: northAtlantic},
	20:  {name: "Strait of Gibraltar", partOf: westernMediterranean},
	21:  {name: "Alboran Sea", partOf: westernMediterranean},
	22:  {name: "Caribbean Sea", partOf: northAtlantic},
	23:  {name: "Gulf of Alaska", partOf: northPacific},
	24:  {name: "Bering Sea", partOf: northPacific},
	25:  {name: "Chukchi Sea", partOf: arctic},
	26:  {name: "Beaufort Sea", partOf: arctic},
	27:  {name: "Labrador Sea", partOf: northAtlantic},
	28:  {name: "Hudson Strait", partOf: arctic},
	29:  {name: "Davis Strait", partOf: arctic},
	30:  {name: "Baffin Bay", partOf: arctic},
	31:  {name: "Lincoln Sea", partOf: arctic},
	32:  {name: "Bristol Channel", partOf: northAtlantic},
	33:  {name: "Irish Sea", ihoName: "Irish Sea and St. George's Channel", partOf: northAtlantic},
	34:  {name: "Inner Seas off the West Coast of Scotland", partOf: northAtlantic},
	35:  {name: "Gulf of Aden", partOf: indian},
	36:  {name: "Gulf of Oman", partOf: indian},
	37:  {name: "Red Sea", partOf: indian},
	38:  {name: "Gulf of Aqaba", partOf: indian},
	39:  {name: "Persian Gulf", partOf: indian},
	40:  {name: "Ionian Sea", partOf: easternMediterranean},
	41:  {name: "Tyrrhenian Sea", partOf: westernMediterranean},
	42:  {name: "Adriatic Sea", partOf: easternMediterranean},
	43:  {name: "Gulf of Suez", partOf: indian},
	44:  {name: "Eastern Mediterranean", ihoName: "Mediterranean Sea - Eastern Basin", partOf: mediterranean},
	45:  {name: "Aegean Sea", partOf: easternMediterranean},
	46:  {name: "Sea of Marmara"},
	47:  {name: "Singapore Strait", partOf: northPacific},
	48:  {name: "Celebes Sea", partOf: northPacific},
	49:  {name: "Strait of Malacca", ihoName: "Malacca Strait", partOf: indian},
	50:  {name: "Sulu Sea", partOf: northPacific},
	51:  {name: "Gulf of Thailand", partOf: northPacific},
	52:  {name: "East China Sea", ihoName: "Eastern China Sea", partOf: northPacific},
	53:  {name: "Seto Inland Sea", ihoName: "Seto Naikai or Inland Sea", partOf: northPacific},
	54:  {name: "Philippine Sea", partOf: northPacific},
	55:  {name: "Yellow Sea", partOf: northPacific},
	56:  {name: "Gulf of Riga"},
	57:  {name: "Baltic Sea"},
	58:  {name: "Gulf of Finland"},
	59:  {name: "Gulf of Bothnia"},
	60:  {name: "White Sea", partOf: arctic},
	61:  {name: "East Siberian Sea", partOf: arctic},
	62:  {name: "South Atlantic Ocean", partOf: atlantic},
	63:  {name: "Southern Ocean"},
	64:  {name: "South Pacific Ocean", partOf: pacific},
	65:  {name: "Gulf of Tomini", partOf: southPacific},
	66:  {name: "Makassar Strait", partOf: southPacific},
	67:  {name: "Halmahera Sea", partOf: southPacific},
	68:  {name: "Molucca Sea", ihoName: "Molukka Sea", partOf: northPacific},
	69:  {name: "Indian Ocean"},
	70:  {name: "Bay of Bengal", partOf: indian},
	71:  {name: "South China Sea", partOf: northPacific},
	72:  {name: "Arabian Sea", partOf: indian},
	73:  {name: "North Pacific Ocean", partOf: pacific},
	74:  {name: "Coastal Waters of Southeast Alaska and British Columbia", ihoName: "The Coastal Waters of Southeast Alaska and British Columbia", partOf: northPacific},
	75:  {name: "Gulf of Mexico", partOf: northAtlantic},
	76:  {name: "North Atlantic Ocean", partOf: atlantic},
	77:  {name: "Gulf of St. Lawrence", partOf: northAtlantic},
	78:  {name: "Balearic Sea", ihoName: "Balearic (Iberian Sea)", partOf: westernMediterranean},
	79:  {name: "Bay of Biscay", partOf: northAtlantic},
	80:  {name: "Celtic Sea", partOf: northAtlantic},
	81:  {name: "Western Mediterranean", ihoName: "Mediterranean Sea - Western Basin", partOf: mediterranean},
	82:  {name: "Hudson Bay", partOf: arctic},
	83:  {name: "Northwestern Passages", ihoName: "The Northwestern Passages", partOf: arctic},
	84:  {name: "Arctic Ocean"},
	85:  {name: "English Channel", partOf: northAtlantic},
	86:  {name: "Barents Sea", ihoName: "Barentsz Sea", partOf: arctic},
	87:  {name: "Greenland Sea", partOf: arctic},
	88:  {name: "North Sea", partOf: northAtlantic},
	89:  {name: "Andaman Sea", ihoName: "Andaman or Burma Sea", partOf: indian},
	90:  {name: "Black Sea"},
	91:  {name: "Sea of Azov"},
	92:  {name: "Sea of Japan", ihoName: "Japan Sea", partOf: northPacific},
	93:  {name: "Sea of Okhotsk", partOf: northPacific},
	94:  {name: "Kara Sea", partOf: arctic},
	95:  {name: "Laptev Sea", partOf: arctic},
	96:  {name: "Kattegat", partOf: northAtlantic},
	97:  {name: "Laccadive Sea", partOf: indian},
	98:  {name: "Skagerrak", partOf: northAtlantic},
	99:  {name: "Norwegian Sea", partOf: arctic},
	100: {name: "Ligurian Sea", partOf: westernMediterranean},
	101: {name: "Gulf of Guinea", partOf: northAtlantic},
}

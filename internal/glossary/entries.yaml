# The glossary. The translations are model-written.
# An entry whose id is a variable's takes its title, names and definition from the catalog, and its text goes first.
# Names are other words for the same thing. Chinese ones are in either script.

- id: floatchat
  title: FloatChat
  text: 'I answer questions about the ocean from Argo floats: temperature, salinity, oxygen, chlorophyll and more, for any sea, period and depth. I can compare places and periods, fit trends, find and count floats, and draw profiles, maps and tracks. Each answer says how it was computed, and its table can be saved as CSV. I read English, Chinese and Hindi.'
  translations:
    zh-Hans: 我用 Argo 浮标数据回答海洋问题：任意海域、时段和深度的温度、盐度、溶解氧、叶绿素等。我可以比较海域和时段、计算趋势、查找浮标，并绘制剖面、地图和轨迹。
    zh-Hant: 我用 Argo 浮標資料回答海洋問題：任意海域、時段和深度的溫度、鹽度、溶解氧、葉綠素等。我可以比較海域和時段、計算趨勢、查找浮標，並繪製剖面、地圖和軌跡。
    hi: 'मैं आर्गो फ़्लोट के आँकड़ों से समुद्र के प्रश्नों का उत्तर देता हूँ: किसी भी सागर, अवधि और गहराई का तापमान, लवणता, ऑक्सीजन, क्लोरोफिल आदि। मैं तुलना कर सकता हूँ, रुझान निकाल सकता हूँ, फ़्लोट खोज सकता हूँ और नक्शे बना सकता हूँ।'
  source: FloatChat's manual, Asking questions
  try: ['How warm was the Arabian Sea last month?', Compare surface salinity in the Arabian Sea and the Bay of Bengal, 'Which floats are nearest to Chennai?', 'How deep was the mixed layer in the Bay of Bengal last monsoon?']

- id: argo
  title: Argo
  names: [argo float, profiling float]
  text: Argo is an international array of drifting floats. A float parks near 1000 dbar, and about every 10 days it sinks to 2000 dbar and rises, measuring temperature and salinity on the way. It sends the profile by satellite, and the data is free to all.
  translations:
    zh-Hans: Argo 是由漂流浮标组成的国际观测网。浮标停留在约 1000 分巴处，约每 10 天下潜到 2000 分巴再上浮，沿途测量温度和盐度，数据对所有人免费开放。
    zh-Hant: Argo 是由漂流浮標組成的國際觀測網。浮標停留在約 1000 分巴處，約每 10 天下潛到 2000 分巴再上浮，沿途測量溫度和鹽度，資料對所有人免費開放。
    hi: आर्गो बहते हुए फ़्लोटों का अंतरराष्ट्रीय जाल है। फ़्लोट लगभग 1000 dbar पर ठहरता है और लगभग हर 10 दिन में 2000 dbar से ऊपर आते हुए तापमान और लवणता मापता है। आँकड़े सबके लिए निःशुल्क हैं।
  source: Argo user's manual, doi:10.13155/29825
  see: [profile, parking-depth]
  try: ['How many floats are active in the Indian Ocean?']

- id: float-life
  title: A float's life
  names: [float lifetime, battery life]
  text: A float works until its batteries run down, typically after four or five years. It then stops surfacing, and in the end sinks.
  source: The Argo programme, argo.ucsd.edu
  see: [argo]
  try: [Top 5 floats by number of profiles]

- id: citing-argo
  title: Citing Argo
  text: 'Cite the data as: Argo (2000). Argo float data and metadata from Global Data Assembly Centre (Argo GDAC). SEANOE. doi:10.17882/42182.'
  source: Argo GDAC, doi:10.17882/42182
  try: ['What data is there?']

- id: data-source
  title: Where the data comes from
  text: The data is from Argo, an international programme whose member countries launch the floats. Their data centres check each profile and publish it, free to all.
  source: Argo user's manual, doi:10.13155/29825
  see: [data-centre]
  try: [Number of floats by data centre]

- id: bgc-argo
  title: Biogeochemical Argo
  names: [bgc, bgc argo, biogeochemical float, 生物地球化学]
  text: Core floats measure temperature, salinity and pressure. Biogeochemical (BGC) floats add some of oxygen, chlorophyll, nitrate, pH, backscatter and light.
  translations:
    zh-Hans: 核心浮标测量温度、盐度和压力。生物地球化学（BGC）浮标还测量溶解氧、叶绿素、硝酸盐、pH、后向散射和光照中的几项。
    zh-Hant: 核心浮標測量溫度、鹽度和壓力。生物地球化學（BGC）浮標還測量溶解氧、葉綠素、硝酸鹽、pH、後向散射和光照中的幾項。
    hi: कोर फ़्लोट तापमान, लवणता और दाब मापते हैं। जैव-भू-रासायनिक (BGC) फ़्लोट ऑक्सीजन, क्लोरोफिल, नाइट्रेट, pH, बैकस्कैटर और प्रकाश में से कुछ और भी मापते हैं।
  source: Argo user's manual, doi:10.13155/29825
  see: [oxygen, chlorophyll, nitrate, ph, backscatter]
  try: [BGC floats in the Indian Ocean]

- id: deep-argo
  title: Deep Argo
  names: [深海浮标]
  text: Deep Argo floats profile to 4000 or 6000 dbar, where other floats turn at 2000.
  source: Argo user's manual, doi:10.13155/29825
  see: [argo]
  try: [Profiles deeper than 4000 m]

- id: profile
  title: Cycle and profile
  text: A cycle is one dive and return of a float, about 10 days long. A profile is what the float measures as it rises, or sometimes as it sinks, level by level.
  translations:
    zh-Hans: 一个周期是浮标的一次下潜和上浮，约 10 天。剖面是浮标在上浮（有时是下潜）途中逐层测得的数据。
    zh-Hant: 一個週期是浮標的一次下潛和上浮，約 10 天。剖面是浮標在上浮（有時是下潛）途中逐層測得的資料。
    hi: फ़्लोट का एक बार डूबकर लौटना एक चक्र है, जो लगभग 10 दिन का होता है। ऊपर आते (कभी नीचे जाते) समय हर स्तर पर लिए गए माप प्रोफ़ाइल कहलाते हैं।
  source: Argo user's manual, doi:10.13155/29825
  see: [direction]
  try: [Temperature profiles in the Arabian Sea last month]

- id: wmo-number
  title: WMO number
  names: [wmo, float number, platform number, 浮标编号]
  text: 'Each float has a number from the World Meteorological Organization: seven digits, or five for the oldest.'
  source: Argo user's manual, doi:10.13155/29825
  try: [Floats in the Arabian Sea]

- id: data-mode
  title: Data mode
  names: [delayed mode, real time, adjusted data, dmqc, 延时数据, 延时资料, 实时数据, 即时资料, 数据模式, 资料模式]
  text: Real-time data (mode R) has passed only automatic checks. Adjusted data (A) also has an automatic, interim correction. Delayed-mode data (D) has been checked by an expert, usually about a year later.
  translations:
    zh-Hans: 实时数据（R）只经过自动检查；调整数据（A）另有自动的临时校正；延时数据（D）经过专家检查，通常在约一年之后。
    zh-Hant: 即時資料（R）只經過自動檢查；調整資料（A）另有自動的臨時校正；延時資料（D）經過專家檢查，通常在約一年之後。
    hi: रीयल-टाइम डेटा (R) की केवल स्वचालित जाँच होती है। समायोजित डेटा (A) में अंतरिम सुधार भी होता है। विलंबित डेटा (D) को विशेषज्ञ जाँचते हैं, प्रायः लगभग एक वर्ष बाद।
  source: Argo user's manual, doi:10.13155/29825
  see: [quality-flag, quality-preset]
  try: [Number of profiles by data mode]

- id: quality-flag
  title: Quality flag
  names: [qc flag, qc, quality control, 品质旗标, 质量标志, 质量控制, 质控, 品质管制]
  text: 'Each value has a flag: 1 good, 2 probably good, 3 probably bad, 4 bad, 5 changed, 8 estimated, 9 missing and 0 not checked. Answers use temperature and salinity flagged 1 or 2; research quality keeps only delayed-mode values flagged 1.'
  translations:
    zh-Hans: 每个数值都有质量标志：1 好，2 可能好，3 可能坏，4 坏，5 已修改，8 估计值，9 缺失，0 未检查。回答使用标志为 1 或 2 的温度和盐度。
    zh-Hant: 每個數值都有品質旗標：1 好，2 可能好，3 可能壞，4 壞，5 已修改，8 估計值，9 缺失，0 未檢查。回答使用旗標為 1 或 2 的溫度和鹽度。
    hi: 'हर मान का एक गुणवत्ता फ़्लैग होता है: 1 अच्छा, 2 संभवतः अच्छा, 3 संभवतः खराब, 4 खराब, 5 बदला हुआ, 8 अनुमानित, 9 अनुपलब्ध, 0 बिना जाँच। उत्तरों में फ़्लैग 1 या 2 वाले तापमान और लवणता लिए जाते हैं।'
  source: Argo user's manual, doi:10.13155/29825
  see: [data-mode, quality-preset]
  try: ['How good is the data in the Arabian Sea?']

- id: ctd
  title: CTD
  names: [温盐深]
  text: A CTD measures conductivity, temperature and pressure. Salinity is computed from the three, and depth from the pressure.
  source: Argo user's manual, doi:10.13155/29825
  see: [salinity, pressure]
  try: [T-S diagram for the Arabian Sea]

- id: pressure
  title: Pressure
  names: [dbar, decibar, 压力, 分巴]
  text: 'Floats measure pressure, in decibars. One decibar is close to a metre of seawater, but not equal: 500 m is about 504 dbar.'
  translations:
    zh-Hans: 浮标测量的是压力，单位为分巴。1 分巴接近 1 米海水，但不相等：500 米约为 504 分巴。
    zh-Hant: 浮標測量的是壓力，單位為分巴。1 分巴接近 1 公尺海水，但不相等：500 公尺約為 504 分巴。
    hi: 'फ़्लोट दाब को डेसीबार में मापते हैं। एक डेसीबार लगभग एक मीटर समुद्री जल के बराबर है: 500 मीटर पर लगभग 504 dbar होता है।'
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  try: [Temperature at 500 dbar in the Arabian Sea]

- id: psu
  title: PSU
  names: [pss, practical salinity unit]
  text: PSU stands for practical salinity units. Practical salinity has no unit, and is close to grams of salt per kilogram.
  translations:
    zh-Hans: 盐度表示海水中溶解了多少盐。实用盐度（PSU）没有单位，数值接近每千克海水中盐的克数。
    zh-Hant: 鹽度表示海水中溶解了多少鹽。實用鹽度（PSU）沒有單位，數值接近每公斤海水中鹽的克數。
    hi: लवणता बताती है कि जल में कितना नमक घुला है। व्यावहारिक लवणता (PSU) की कोई इकाई नहीं होती; यह प्रति किलोग्राम जल में नमक के ग्राम के लगभग बराबर है।
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [salinity]
  try: [Salinity in the Bay of Bengal]

- id: ts-diagram
  title: T-S diagram
  names: [ts diagram, 温盐图]
  text: A T-S diagram plots temperature against salinity. Water of one origin falls in one part of it.
  translations:
    zh-Hans: 温盐图以盐度和温度为两轴。来源相同的海水落在图上的同一区域。
    zh-Hant: 溫鹽圖以鹽度和溫度為兩軸。來源相同的海水落在圖上的同一區域。
    hi: T-S आरेख में तापमान को लवणता के सामने दिखाया जाता है। एक ही स्रोत का जल उसके एक ही भाग में आता है।
  source: FloatChat's manual, Charts
  see: [water-mass]
  try: [T-S diagram for the Arabian Sea]

- id: hovmoller
  title: Hovmöller diagram
  names: [hovmoller]
  text: A Hovmöller diagram shows a variable in colour, with time across and depth down.
  source: FloatChat's manual, Charts
  try: [Depth-time plot of temperature in the Arabian Sea in 2023]

- id: water-mass
  title: Water mass
  names: [水团]
  text: A water mass is a body of water with one origin, known by its range of temperature and salinity.
  translations:
    zh-Hans: 水团是来源相同的一片海水，可由其温度和盐度的范围来辨认。
    zh-Hant: 水團是來源相同的一片海水，可由其溫度和鹽度的範圍來辨認。
    hi: जल राशि एक ही स्रोत का जल है, जिसे उसके तापमान और लवणता की सीमा से पहचाना जाता है।
  source: Emery (2001), doi:10.1006/rwos.2001.0108
  see: [ts-diagram]
  try: ['Which water masses are in the Arabian Sea?']

- id: anomaly
  title: Anomaly
  names: [距平, 异常值, विसंगति]
  text: An anomaly is a value's departure from the usual one for its place and calendar month.
  translations:
    zh-Hans: 距平（异常）是一个数值与同一地点、同一月份的常年值之差。
    zh-Hant: 距平（異常）是一個數值與同一地點、同一月份的常年值之差。
    hi: विसंगति किसी मान का उसी स्थान और महीने के सामान्य मान से अंतर है।
  source: FloatChat's manual, Science
  see: [climatology]
  try: [SST anomaly in the Arabian Sea in 2023]

- id: halocline
  title: Halocline
  names: [盐跃层]
  text: A halocline is a layer in which salinity changes quickly with depth.
  source: General oceanography
  see: [salinity-gradient]
  try: [Salinity with depth in the Bay of Bengal]

- id: pycnocline
  title: Pycnocline
  names: [stratification, 密度跃层, 层化]
  text: 'The ocean is stratified: light water lies on dense water. The pycnocline is where density rises fastest with depth, and the buoyancy frequency N² is greatest.'
  source: General oceanography
  see: [buoyancy-frequency-squared, density]
  try: [Stratification in the Bay of Bengal]

- id: sensor-drift
  title: Sensor drift
  names: [salinity drift, neighbour check]
  text: A conductivity cell can drift as it ages, so that its salinity grows too high or too low. Deep water hardly changes, so a float is checked there against the floats near it.
  source: FloatChat's manual, Science
  see: [data-mode]
  try: ['Is float 2902203''s salinity drifting?']

- id: section
  title: Section
  names: [transect, 断面]
  text: A section shows a variable in colour, with distance along a line across and depth down.
  source: FloatChat's manual, Charts
  try: [Temperature section along the line from 10N 85E to 18N 89E]

- id: unusual-profile
  title: Unusual profile
  names: [outlier]
  text: A profile is unusual when it lies outside what other years lead one to expect for its place and time of year.
  source: FloatChat's manual, Science
  see: [anomaly]
  try: [Unusual profiles in the Arabian Sea in 2023]

- id: inactive-float
  title: Inactive float
  names: [dead float]
  text: A float counts as inactive when it has not reported anywhere in the last 30 days.
  source: FloatChat's manual, Asking questions
  see: [active-float]
  try: [Inactive floats in the Arabian Sea]

- id: upwelling
  title: Upwelling
  names: [涌升流, 上升流]
  text: Upwelling is the rise of deeper water to the surface, which makes it cooler and richer in nutrients.
  source: General oceanography
  try: [Seasonal cycle of SST off Oman]

- id: oxygen-minimum-zone
  title: Oxygen minimum zone
  names: [omz, hypoxia, dead zone, 最低含氧带, 缺氧]
  text: An oxygen minimum zone is a layer, usually within 200 to 1500 m, where oxygen is nearly used up. Authors differ on its limit; 20 µmol/kg is a common one for its core.
  source: FloatChat's manual, Science
  see: [oxygen-minimum-zone-thickness, oxycline-depth]
  try: [Oxygen with depth in the Arabian Sea]

- id: enso
  title: El Niño and La Niña
  names: [el nino, enso, 厄尔尼诺, 圣婴]
  text: El Niño and La Niña are the warm and cool phases of the equatorial Pacific, followed by the surface temperature of the Niño 3.4 box.
  source: WMO Lead Centre for Long-Range Forecasts, climate indices
  see: [anomaly]
  try: [SST anomaly in the Niño 3.4 region by month]

- id: indian-ocean-dipole
  title: Indian Ocean Dipole
  names: [iod, 印度洋偶极]
  text: The Indian Ocean Dipole is the difference in surface-temperature anomaly between the western and the eastern tropical Indian Ocean.
  source: WMO Lead Centre for Long-Range Forecasts, climate indices
  see: [anomaly]
  try: [SST anomaly in the equatorial Indian Ocean by month]

- id: marine-heatwave
  title: Marine heatwave
  names: [heatwave, heat wave, marine heat wave, mhw, mhws, 海洋热浪, 热浪]
  text: A marine heatwave is a spell of days to months in which the sea is far warmer than is usual for the season. By Hobday's definition it is at least five days above the 90th percentile for the time of year, and spells at most two days apart are joined.
  source: Hobday et al. (2016)
  see: [heatwave-category, anomaly]
  try: [SST anomaly in the Arabian Sea by month]
  translations:
    zh-Hans: 海洋热浪是海水比同季节常年温度高出许多、持续数天到数月的时段。按 Hobday 的定义，须至少连续五天高于同期的第 90 百分位。
    zh-Hant: 海洋熱浪是海水比同季節常年溫度高出許多、持續數天到數月的時段。依 Hobday 的定義，須至少連續五天高於同期的第 90 百分位。
    hi: समुद्री ऊष्मा लहर वह दौर है जिसमें समुद्र कई दिनों से महीनों तक मौसम के सामान्य से बहुत गर्म रहता है। हॉबडे की परिभाषा में तापमान कम से कम पाँच दिन 90वें प्रतिशतक से ऊपर रहता है।

- id: data-centre
  title: Data centre
  names: [data center, gdac, dac, 数据中心, 资料中心]
  text: A data centre processes its floats' data and sends it to Argo's two global centres (GDACs), which publish it. The centres include AOML, BODC, Coriolis, CSIRO, INCOIS and JMA.
  source: Argo user's manual, doi:10.13155/29825
  try: [Number of floats by data centre]

- id: parking-depth
  title: Parking depth
  names: [park pressure, drift depth]
  text: Between profiles a float drifts at its parking depth, usually about 1000 dbar.
  source: Argo user's manual, doi:10.13155/29825
  see: [drift-speed]
  try: [Temperature at 1000 dbar in the Arabian Sea]

- id: direction
  title: Ascending and descending profiles
  names: [ascending, descending]
  text: A float measures its main profile as it rises (ascending). Some also measure as they sink (descending), most often in their first cycle.
  source: Argo user's manual, doi:10.13155/29825
  see: [profile]
  try: [Descending profiles in the Arabian Sea]

- id: isotherm
  title: Isotherm
  names: [等温线]
  text: An isotherm is a surface of one temperature. The depth of the 20 °C one follows the tropical thermocline.
  source: FloatChat's manual, Science
  see: [d20, d26]
  try: [Depth of the 20 °C isotherm in the Bay of Bengal]

- id: climatology
  title: Climatology
  names: [气候态, 气候平均]
  text: A climatology is the usual value for each place and time of year, averaged over many years.
  source: FloatChat's manual, Science
  see: [world-ocean-atlas, anomaly]
  try: [Seasonal cycle of SST in the Arabian Sea]

- id: trajectory
  title: Trajectory
  names: [float track, 轨迹]
  text: A float's trajectory joins the places where it surfaced. Between them it drifts at depth, unseen.
  source: Argo user's manual, doi:10.13155/29825
  see: [drift-distance]
  try: [Floats in the Arabian Sea]

- id: active-float
  title: Active float
  text: A float counts as active where it has reported in the last 30 days.
  source: FloatChat's manual, Asking questions
  see: [inactive-float]
  try: ['How many floats are active in the Indian Ocean?']

- id: float-model
  title: Float model
  names: [apex, arvor, provor, navis]
  text: APEX, ARVOR, PROVOR and NAVIS are models of profiling float. All models sink and rise by changing their volume.
  source: The Argo programme, argo.ucsd.edu
  see: [argo]
  try: [Number of floats by model]

- id: monsoon
  title: Monsoon
  names: [季风, मानसून]
  text: A monsoon is a wind that turns with the season. Here it means June to September, and the northeast monsoon November to February.
  source: FloatChat's manual, Asking questions
  try: [Salinity in the Bay of Bengal during the monsoon]

- id: netcdf
  title: NetCDF
  text: NetCDF is the binary file format in which Argo publishes its profiles.
  source: Argo user's manual, doi:10.13155/29825
  try: ['What data is there?']

- id: sst
  title: Sea surface temperature
  names: [sst, surface temperature, 海表温度, 海温, 海面温度, 海水表面温度]
  text: 'SST is the temperature at the sea surface: each profile''s shallowest good value in the top 10 m.'
  source: FloatChat's manual, Science
  see: [temperature]
  try: [Mean SST in the Arabian Sea]
  translations:
    zh-Hans: 温度是浮标在所在深度测得的海水温度，单位为 °C。海表温度（SST）取每条剖面最上层 10 米内最浅的合格值。
    zh-Hant: 溫度是浮標在所在深度測得的海水溫度，單位為 °C。海表溫度（SST）取每條剖面最上層 10 公尺內最淺的合格值。
    hi: तापमान फ़्लोट की गहराई पर मापा गया जल का तापमान है, °C में। सतही तापमान (SST) हर प्रोफ़ाइल के ऊपरी 10 मीटर का सबसे उथला अच्छा मान है।

- id: sss
  title: Sea surface salinity
  names: [sss, surface salinity, 海表盐度]
  text: 'SSS is the salinity at the sea surface: each profile''s shallowest good value in the top 10 m.'
  source: FloatChat's manual, Science
  see: [salinity]
  try: [Mean SSS in the Bay of Bengal]

- id: quality-preset
  title: Quality preset
  names: [standard quality, research quality]
  text: Standard quality takes temperature and salinity flagged 1 or 2 in any data mode, and biogeochemical values once they are adjusted. Research quality keeps delayed-mode data alone, with temperature and salinity flagged 1 and a pressure error under 20 dbar. All keeps every value, with a warning.
  source: FloatChat's manual, Science
  see: [quality-flag, data-mode]
  try: [Research quality salinity in the Arabian Sea]

- id: synthetic-profile
  title: Synthetic profile
  names: [s file, sprof, synthetic file]
  text: A synthetic file (S-file) merges a float's core and biogeochemical measurements onto one set of pressures. Its values are measured, not simulated, and each parameter has its own data mode.
  source: Argo user's manual, doi:10.13155/29825
  see: [bgc-argo]
  try: [BGC floats in the Indian Ocean]

- id: grey-list
  title: Grey list
  names: [greylist, gray list, sensor exclusion list]
  text: The grey list named floats whose sensors were in doubt. It has not been public since June 2025. Data centres apply its successor when they set real-time flags, so the flags carry its verdicts.
  source: Argo Data Management Team, news of June 2025
  see: [quality-flag]
  try: ['How good is the data in the Arabian Sea?']

- id: teos-10
  title: TEOS-10
  names: [teos, equation of state, absolute salinity, reference salinity]
  text: TEOS-10 is the international standard for the properties of seawater. Density, sound speed, depth and conservative temperature come from it. Reference Salinity stands in here for Absolute Salinity, which would need a global atlas.
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [density, conservative-temperature]
  try: [Mean density in the Arabian Sea]

- id: standard-depth
  title: Standard depth
  names: [standard level]
  text: 'The standard depths are the World Ocean Atlas''s: every 5 m to 100, 25 m to 500, 50 m to 2000 and 100 m to 5500. Profiles are interpolated to them so that they can be averaged.'
  source: FloatChat's manual, Science
  see: [interpolation]
  try: [Temperature with depth in the Arabian Sea]

- id: interpolation
  title: Interpolation
  names: [gap limit, 内插, 插值]
  text: 'A value between two good levels lies on the straight line between them. There is none where they are too far apart: 50 m above 300 m, 100 m down to 1000 m, and 250 m below.'
  source: FloatChat's manual, Science
  see: [standard-depth]
  try: [Temperature at 500 m in the Arabian Sea]

- id: layer-mean
  title: Layer mean
  names: [depth average]
  text: A layer mean weights a profile's values by the thickness that each stands for. A profile that does not span the layer gives none, since short profiles would fake a warming.
  source: FloatChat's manual, Science
  see: [standard-depth]
  try: [Mean temperature in the top 200 m of the Arabian Sea]

- id: balanced-mean
  title: Balanced mean
  text: A balanced mean is taken within each 1° cell and month, then over each month's cells by area, then over the months, so that one busy float or season does not outweigh the rest.
  source: FloatChat's manual, Science
  try: [Balanced mean SST in the Arabian Sea]

- id: trend
  title: Trend
  names: [趋势]
  text: A trend is the least-squares slope of the monthly means, fitted together with the seasonal cycle. It needs 36 months, and its 95% interval allows for one month resembling the next.
  source: FloatChat's manual, Science
  see: [anomaly]
  try: ['Is the Indian Ocean warming?']

- id: correlation
  title: Correlation
  names: [pearson, 相关系数]
  text: A correlation is Pearson's r over the profiles that have both values. No significance is given, since one float's profiles are not independent.
  source: FloatChat's manual, Science
  try: ['Are oxygen and temperature correlated at 150 m?']

- id: paired-difference
  title: Paired difference
  text: A paired difference compares two periods float by float, over the floats that are in both, so that a change in the fleet is not taken for a change in the sea.
  source: FloatChat's manual, Science
  try: [Compare SST in the Arabian Sea in 2022 and 2023]

- id: heatwave-category
  title: Heatwave category
  names: [heatwave level, mhw level, heatwave severity, 热浪等级]
  text: 'A heatwave''s category counts how many times its warmth holds the gap between the seasonal mean and the threshold: once is moderate, twice strong, three times severe, and four times extreme.'
  source: Hobday et al. (2018)
  see: [marine-heatwave]
  try: ['What is a marine heatwave?']

- id: thermal-displacement
  title: Thermal displacement
  names: [热位移]
  text: Thermal displacement is how far one would have to travel, during a marine heatwave, to find surface water at the temperature that is usual for the place.
  source: Jacox et al. (2020), doi:10.1038/s41586-020-2534-z
  see: [marine-heatwave]
  try: ['What is a marine heatwave?']

- id: oisst
  title: OISST
  names: [optimum interpolation sst]
  text: OISST is NOAA's daily map of sea surface temperature on a 0.25° grid, from September 1981 on. It blends satellites, ships and buoys, and is the usual record for finding marine heatwaves.
  source: Reynolds et al. (2007); Huang et al. (2021)
  see: [sst, marine-heatwave]
  try: ['What is a marine heatwave?']

- id: world-ocean-atlas
  title: World Ocean Atlas
  names: [woa, woa23, world ocean atlas 2023, woa 2023, 世界海洋图集]
  text: The World Ocean Atlas is NOAA's climatology of temperature, salinity, oxygen and nutrients, at 102 depths, for the year, each season and each month.
  source: Reagan et al. (2024), World Ocean Atlas 2023, NOAA NCEI
  see: [climatology, standard-depth]
  try: ['What is a climatology?']

- id: temperature
  translations:
    zh-Hans: 温度是浮标在所在深度测得的海水温度，单位为 °C。海表温度（SST）取每条剖面最上层 10 米内最浅的合格值。
    zh-Hant: 溫度是浮標在所在深度測得的海水溫度，單位為 °C。海表溫度（SST）取每條剖面最上層 10 公尺內最淺的合格值。
    hi: तापमान फ़्लोट की गहराई पर मापा गया जल का तापमान है, °C में। सतही तापमान (SST) हर प्रोफ़ाइल के ऊपरी 10 मीटर का सबसे उथला अच्छा मान है।
  source: Argo user's manual, doi:10.13155/29825
  see: [sst, potential-temperature]

- id: salinity
  text: Salinity is how much salt is dissolved in the water.
  translations:
    zh-Hans: 盐度表示海水中溶解了多少盐。实用盐度（PSU）没有单位，数值接近每千克海水中盐的克数。
    zh-Hant: 鹽度表示海水中溶解了多少鹽。實用鹽度（PSU）沒有單位，數值接近每公斤海水中鹽的克數。
    hi: लवणता बताती है कि जल में कितना नमक घुला है। व्यावहारिक लवणता (PSU) की कोई इकाई नहीं होती; यह प्रति किलोग्राम जल में नमक के ग्राम के लगभग बराबर है।
  source: Argo user's manual, doi:10.13155/29825
  see: [psu]

- id: oxygen
  translations:
    zh-Hans: 溶解氧是溶解在海水中的氧气，单位为 µmol/kg。只有装有氧传感器的浮标才测量它。
    zh-Hant: 溶解氧是溶解在海水中的氧氣，單位為 µmol/kg。只有裝有氧感測器的浮標才測量它。
    hi: घुलित ऑक्सीजन समुद्री जल में घुली ऑक्सीजन है, µmol/kg में। इसे केवल ऑक्सीजन सेंसर वाले फ़्लोट मापते हैं।
  source: Argo user's manual, doi:10.13155/29825
  see: [oxygen-minimum-zone]

- id: chlorophyll
  translations:
    zh-Hans: 叶绿素 a 是浮游植物的色素，可反映其数量。浮标由荧光估算它，单位为 mg/m³。
    zh-Hant: 葉綠素 a 是浮游植物的色素，可反映其數量。浮標由螢光估算它，單位為 mg/m³。
    hi: क्लोरोफिल-a पादप प्लवक का वर्णक है और उनकी मात्रा का संकेत देता है। फ़्लोट इसका अनुमान प्रतिदीप्ति से लगाते हैं, mg/m³ में।
  source: Argo user's manual, doi:10.13155/29825
  see: [chlorophyll-maximum]

- id: thermocline-depth
  names: [thermocline, 温跃层, 斜温层]
  text: The thermocline is the layer in which temperature falls quickly, between the warm upper ocean and the cold deep.
  translations:
    zh-Hans: 温跃层是温度随深度迅速下降的水层，位于温暖的上层海水和寒冷的深层海水之间。
    zh-Hant: 溫躍層是溫度隨深度迅速下降的水層，位於溫暖的上層海水和寒冷的深層海水之間。
    hi: थर्मोक्लाइन वह परत है जिसमें गहराई के साथ तापमान तेज़ी से गिरता है। यह गर्म ऊपरी जल और ठंडे गहरे जल के बीच होती है।
  source: FloatChat's manual, Science
  see: [thermocline-strength, mixed-layer-depth, d20]

- id: mixed-layer-depth
  names: [mixed layer, 混合层, मिश्रित परत]
  text: The mixed layer is the top of the ocean, which wind and cooling stir to nearly one density.
  translations:
    zh-Hans: 混合层是海洋的最上层，风和冷却把它搅拌得密度几乎一致。混合层深度是密度开始明显增大的深度。
    zh-Hant: 混合層是海洋的最上層，風和冷卻把它攪拌得密度幾乎一致。混合層深度是密度開始明顯增大的深度。
    hi: मिश्रित परत समुद्र की सबसे ऊपरी परत है, जिसे हवा और ठंडक मिलाकर लगभग एक ही घनत्व का कर देती हैं। जहाँ घनत्व स्पष्ट रूप से बढ़ने लगता है, वही इसकी गहराई है।
  source: de Boyer Montégut et al. (2004), doi:10.1029/2004JC002378
  see: [isothermal-layer-depth, barrier-layer-thickness]

- id: barrier-layer-thickness
  names: [barrier layer, 障碍层]
  text: A barrier layer forms where fresh surface water ends the mixed layer above the thermocline, and so holds heat near the surface.
  translations:
    zh-Hans: 表层淡水使混合层止于温跃层之上时，两者之间就是障碍层，它把热量留在表层附近。
    zh-Hant: 表層淡水使混合層止於溫躍層之上時，兩者之間就是障礙層，它把熱量留在表層附近。
    hi: जब सतह का मीठा जल मिश्रित परत को थर्मोक्लाइन से ऊपर ही रोक देता है, तो बीच में अवरोध परत बनती है, जो ऊष्मा को सतह के पास रखती है।
  source: de Boyer Montégut et al. (2004), doi:10.1029/2004JC002378
  see: [mixed-layer-depth, isothermal-layer-depth]

- id: oxycline-depth
  names: [oxycline]
  text: The oxycline is the layer in which oxygen falls quickly, under the ventilated upper ocean.
  source: FloatChat's manual, Science
  see: [oxygen-minimum-zone]

- id: nitrate
  source: Argo user's manual, doi:10.13155/29825

- id: ph
  source: Argo user's manual, doi:10.13155/29825

- id: backscatter
  source: Argo user's manual, doi:10.13155/29825

- id: light
  source: Argo user's manual, doi:10.13155/29825

- id: cdom
  source: Argo user's manual, doi:10.13155/29825

- id: density
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [teos-10]

- id: sound-speed
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [teos-10]

- id: potential-temperature
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [teos-10]

- id: conservative-temperature
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [teos-10]

- id: buoyancy-frequency-squared
  source: IOC, SCOR and IAPSO (2010), the TEOS-10 manual
  see: [teos-10]

- id: cyclone-heat-potential
  text: Tropical cyclones draw their energy from water over 26 °C, so a deep, warm layer lets them strengthen.
  source: NOAA's ocean heat content product
  see: [d26]

- id: chlorophyll-maximum-depth
  source: Cornec et al. (2021), doi:10.1029/2020GB006759
  see: [chlorophyll-maximum]

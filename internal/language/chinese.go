package language

// chineseVocabulary gives the English words for each phrase, which is written in simplified characters.
// A phrase with no words is filler, and a word with ~ follows what it governs.
const chineseVocabulary = `
温度,水温,海温,海水温度: temperature; 海表温度,海面温度,海表面温度,表层温度,表面温度: sst; 盐度,含盐量,咸度,盐分: salinity; 海表盐度: sss
温盐,温盐度: temperature and salinity; 溶解氧,氧气,含氧量,溶氧,氧含量,氧,溶氧量: oxygen; 叶绿素,叶绿素a: chlorophyll; 硝酸盐: nitrate
酸碱度,酸碱值,ph值: ph; 后向散射: backscatter; 密度,位势密度: density; 声速: sound speed; 位温: potential temperature
混合层,混合层深度,混合层厚度: mld; 等温层,等温层深度: ild; 温跃层,温跃层深度,斜温层: thermocline; 障碍层,障碍层厚度,阻隔层: blt
温度梯度: temperature gradient; 梯度,垂直梯度: gradient; 浮力频率: buoyancy frequency; 层结,层化: stratification; 氧跃层,氧跃层深度: oxycline; 最小含氧带,氧最小带,低氧区: omz; 厚度: thickness
漂移速度,漂流速度: drift speed; 漂移距离,漂流距离,漂了多远,漂移了多远,漂流了多远: drift distance; 最快: fastest; 盐度漂移: salinity drift; 断面,断面图: transect; 沿,沿着: along
异常剖面: unusual profiles; 概况,概览,总览: overview; 前后: ~around; 停止工作,已停止,不活跃,失效: inactive; 阈值: threshold; 最新剖面,最新的剖面,最新一条剖面: latest profile
 热含量,海洋热含量: ohc; 气旋热潜势,热带气旋热潜势,台风热潜势: tchp; 等温线: isotherm
生物地球化学,生地化: bgc; 参数,变量: parameters; 多热,多暖,多冷,多暖和: how warm; 多高,多大,多低,是不是,有没有,是否有,都,大概,大约,一般,请帮我,麻烦,能否,能不能,可不可以,想知道,了解,看下,查一下,查下,出,把,做,生成,绘,提供,获取,所,其中,哦,呀,嘛,各项,相关的,具体,分别:; 多咸: how salty; 多深,多厚: how deep; 水团: water masses
海洋热浪,热浪: heatwaves; 热浪等级,海洋热浪等级,热浪强度等级: heatwaves; 热浪天数,海洋热浪天数,热浪日数,海洋热浪日数: heatwave days; 最强,最强烈,最严重: strongest; 最长,最久,持续最久,持续时间最长: longest; 强度: intensity; 持续时间: duration; 几次,多少次: how many; 次,发生,发生过,发生了,事件:
基准期,基期,基线: baseline; 世界海洋图集,海洋图集,图集: woa; 海洋学门资料库,海洋资料库: odb; 磷酸盐: phosphate; 硅酸盐,矽酸盐: silicate

平均,平均值,均值: mean; 中位数,中值: median; 最大值,最高值: maximum; 最小值,最低值: minimum; 标准差,标准偏差: stddev
最高,最大: highest; 最低,最小: lowest; 最深: deepest; 最浅: shallowest; 最热,最暖,最温暖: warmest; 最冷: coldest; 最咸: saltiest; 最淡: freshest
最多: most; 最少: fewest; 最南,最南端: southernmost; 最北,最北端: northernmost; 最早: earliest; 最新: latest; 最近: ~recent; 最接近,最靠近: nearest
趋势,变化趋势,长期趋势: trend; 变化,改变: change; 变暖,升温,暖化,增温,越来越暖,越来越热,变热: warming; 变冷,降温: cooling; 上升,增加,升高: rising; 下降,减少,降低: falling
相关,相关性,关系,相关系数: correlation; 异常,距平: anomaly; 比较,对比,相比,比一比: compare; 差异,差别,区别,不同之处,有何不同: difference; 比: than
更暖,更热,更温暖,暖,热: warmer; 更冷,冷: colder; 更咸,咸: saltier; 更高,高: higher; 更低,低: lower; 更深: deeper
多少,多少度: ~many; 几个,多少个,多少条,多少笔,多少台: how many; 数量,数目,总数,个数: count; 范围: range

浮标,浮球,浮筒: floats; 剖面,廓线: profiles; 垂直剖面,垂向剖面,剖面图,垂直分布,垂直结构: vertical; 随深度: with depth; 周期,循环: cycle; 相似,类似,相近: similar; 编号: id; 传感器,感测器: sensor
活跃,活动,在运行,运行中,工作中,运作中: active; 轨迹,路径,漂流轨迹,移动轨迹,路线,轨迹图: track; 位置: position; 哪里,哪儿,何处: where; 投放,布放,部署: deployed
地图,分布图,空间分布: map; 热力图,热图: heatmap; 温盐图,温盐图解,ts图,t-s图: ts; 时间序列: time series; 直方图: histogram; 分布: distribution; 散点图: scatter
质量,品质,数据质量,资料品质: quality; 延时模式,延迟模式: delayed; 实时,即时: realtime; 导出,下载,汇出: export; 列出,列表: list; 哪些数据,哪些资料,什么数据: what data

每月,逐月,按月,各月,每个月,按月份: monthly; 月平均,月均: monthly mean; 每年,逐年,按年,各年,历年,按年份: yearly; 年平均,年均: ~year mean; 每天,逐日,每日: daily; 随时间: over time
季节变化,季节循环,季节性变化,季节性: seasonality; 各海域,不同海域,按海域,各海区: by sea; 每个,各个,各,按: each; 不同: different; 哪个,哪一个,哪些: which; 月份: month; 季节: season
年: ~year; 月: ~month; 日,号: ~day; 个月: months; 天: days; 周,星期,个星期: weeks; 年代: s
今天,今日: today; 昨天,昨日: yesterday; 上周,上星期,上个星期: last week; 本周,这周: this week; 上个月,上月: last month; 本月,这个月: this month
去年: last year; 今年: this year; 前年: 2 years ago; 过去,近: past; 近期: recent; 目前,现在,当前: currently; 同期: ; 有史以来,历史上: ever
春季,春天: spring; 夏季,夏天: summer; 秋季,秋天: autumn; 冬季,冬天: winter; 季风,季风期,季风季节,西南季风,夏季风: monsoon; 东北季风,冬季风: winter monsoon
上半年: h 1; 下半年: h 2; 季度: quarter; 以来,至今,起: ~since; 以后,之后: ~after; 以前,之前: ~before; 为止: ~until; 自,自从: ; 从: from; 到,至: to; 之间: ~between

米,公尺: m; 公里,千米: km; 海里: nmi; 分巴: dbar; 度: degrees; 摄氏度,摄氏: celsius; 华氏度: fahrenheit; 深度,水深: depth; 米深,米深度,公尺深度,公尺深,米深处,公尺深处,米水深: m; 深: deep; 压力: pressure
表层,表面,海表,海面,海表面: surface; 深海,深层: deep ocean; 上层: top; 前: top
高于,大于,超过,多于: >; 低于,小于,少于,不足: <; 至少,不低于: >=; 不超过,不高于: <=; 深于: deeper than; 浅于: shallower than; 以上: ~above; 以下: ~below; 以深: and deeper; 以浅: and shallower
附近,周边,周围,沿海,沿岸,外海,近海,一带: ~near; 以内,范围内: ~within; 离,距,距离: ~distance; 靠近: near; 这里,我附近: here; 全球: globally
北纬: ~north; 南纬: ~south; 东经: ~east; 西经: ~west; 纬度: latitude; 经度: longitude; 以北: ~northof; 以南: ~southof
北部: ~northern; 南部: ~southern; 东部: ~eastern; 西部: ~western; 中部: ~central
不包括,不含,排除,除了,除去,去掉,不包含,不要: excluding; 除外: ~except; 没有,不,非: not; 以外,之外: ~outside
和,与,及,以及,跟: and; 或,或者,还是: or; 呢,那,那么: ~about; 改成,换成,改为: instead; 它的,其: its; 它们,它们的: their; 这些,那些: those; 这个,那个,该: that; 只,仅,只看,只要,只用: only
什么是,是什么,什么叫,何谓: ~what; 是什么意思,什么意思,指什么,的定义: ~what; 解释,解释一下,介绍,介绍一下: explain; 质量控制,质控,质量标志,质控标志: qc; 你能做什么,你可以做什么,你会什么,帮助,你好,你都能回答哪些问题,你能回答哪些问题,你能回答什么问题,你能回答什么,我可以问什么,你是谁,怎么用: help
海浪,浪高,波高,波浪: waves; 风速,风,天气,降雨,气温: weather; 潮汐,海平面: tides; 鱼,鱼类,鲸,鲸鱼,金枪鱼: fish; 台风: typhoon; 洋流,海流,流速: currents
预测,预报,未来,明天,明年,将会: forecast; 为什么,为何,原因: why
的,了,吗,吧,啊,是,在,有,中,里,内,处,为,于,个,条,值,请,请问,我,你,想,要,知道,告诉,给,帮,显示,查询,查看,查,看,看看,一下,找,找出,查找,画,画出,绘制,计算,分析,展示:
如何,怎样,怎么样,什么,情况,状况,期间,时,时候,地区,区域,海水,水,浓度,含量,图,所有,全部,一共,总共,共,记录,观测,测量,测得,是否,正在,能,可以,带,带有,装有,搭载,配备,谢谢,来说,它:
数据,资料: data; 海域,海区,海: sea; 海洋: ocean; 信息,资讯,详情: details
`

// simplified maps the traditional characters of the vocabulary, and of common place names, to their simplified forms.
var simplified = func() map[rune]rune {
	pairs := []rune("溫温鹽盐鹹咸氣气葉叶綠绿鹼碱後后勢势聲声層层躍跃礙碍熱热帶带潛潜颱台風风線线學学參参數数變变團团標标準准淺浅趨趋長长昇升減减關关係系異异較较對对別别區区" +
		"幾几個个條条筆笔臺台總总範范圍围結结構构隨随週周環环編编號号傳传測测動动運运軌轨跡迹徑径裡里裏里兒儿處处佈布圖图間间時时點点質质據据資资遲迟實实導导載载匯汇麼么" +
		"歷历節节這这過过現现當当東东來来為为從从攝摄華华壓压於于邊边內内離离緯纬經经沒没與与還还換换們们該该僅仅謂谓會会幫帮魚鱼鯨鲸槍枪預预報报將将嗎吗請请問问訴诉給给" +
		"顯显詢询畫画繪绘製制計计樣样況况濃浓記记錄录觀观裝装備备謝谢說说訊讯詳详兩两灣湾亞亚爾尔蘭兰馬马極极黃黄紅红賓宾羅罗島岛門门國国韓韩廣广頻频斷断覽览閾阈遠远強强嚴严續续發发庫库級级")
	folded := map[rune]rune{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] != pairs[i+1] {
			folded[pairs[i]] = pairs[i+1]
		}
	}
	return folded
}()

-- From the demo sites, as format version 2 wrote it. Every later release must load it, so never change it.
BEGIN TRANSACTION;
CREATE TABLE bodyx_formats (
	name VARCHAR(64) NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "bodyx_formats" VALUES('bodyx_items',2);
CREATE TABLE bodyx_items (
	url_hash VARCHAR(64) NOT NULL, 
	url TEXT, 
	spider TEXT, 
	crawled_at VARCHAR(32) NOT NULL, 
	title TEXT, 
	published TEXT, 
	source TEXT, 
	author TEXT, 
	body TEXT, 
	body_html TEXT, 
	body_markdown TEXT, 
	attachments TEXT, 
	images TEXT, 
	bodyx TEXT, 
	extra TEXT, 
	host VARCHAR(255), 
	published_day DATE, 
	first_seen DATETIME, 
	fingerprint VARCHAR(32), 
	stage VARCHAR(255), 
	number VARCHAR(255), 
	project VARCHAR(255), 
	buyer VARCHAR(255), 
	agency VARCHAR(255), 
	budget NUMERIC(18, 2), 
	deadline DATETIME, 
	amount NUMERIC(18, 2), 
	winners TEXT, 
	tender TEXT, 
	withheld TEXT, 
	PRIMARY KEY (url_hash)
);
INSERT INTO "bodyx_items" VALUES('08368698299b0b13979d58e25f714ab9059867ea7e0b357b9d87df2112fa4cd2','http://127.0.0.1:32957/zbgg/20260001.html','bodyx','2026-12-29T10:28:15.493378+00:00','青川市教学电脑采购项目公开招标公告','2026-03-01T10:00:00','青川市政府采购中心',NULL,'青川市政府采购中心受采购人委托，对教学电脑采购项目进行公开招标，欢迎合格的供应商参加投标。
一、项目编号：QC2026-001
二、预算金额：11万元，资金来源：财政资金。
包号	名称	数量	最高限价（万元）
1	教学电脑	10	1
2	安装与培训	1	10
三、投标截止时间：2026年4月1日9时30分。逾期送达的投标文件不予受理。
四、联系地址：青川市建设路18号政务服务大厅三楼。','<div><p>青川市政府采购中心受采购人委托，对教学电脑采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-001</p>
<p>二、预算金额：11万元，资金来源：财政资金。</p>
<table><tbody><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>教学电脑</p></td><td>10</td><td>1</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></tbody></table>
<p>三、投标截止时间：2026年4月1日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p></div>',NULL,'[{"name": "教学电脑招标文件.pdf", "url": "http://127.0.0.1:32957/files/1.pdf"}]','[]','{"method": "search", "confidence": 0.88, "xpath": "//div[@id=\"zoom\"]", "reason": null}','{"name": "青川市公共资源交易网", "地区": "青川"}','127.0.0.1:32957','2026-03-01','2026-12-29 10:28:15.493378','282eb04f5846e8b62b15f8188db063c8','call','QC2026-001','青川市教学电脑采购项目',NULL,'青川市政府采购中心',110000,'2026-04-01 09:30:00.000000',NULL,NULL,'{"stage": "call", "number": "QC2026-001", "project": "青川市教学电脑采购项目", "buyer": null, "agency": "青川市政府采购中心", "budget": 110000, "deadline": "2026-04-01T09:30", "winners": [], "amount": null}',NULL);
INSERT INTO "bodyx_items" VALUES('86604042fd509c22d16fae8940cb8ba9acafd4374777b02059f1f4ecc4067bc5','http://127.0.0.1:32957/zbgg/20260003.html','bodyx','2026-12-29T10:28:15.525587+00:00','青川市档案柜采购项目公开招标公告','2026-03-03T10:00:00','青川市政府采购中心',NULL,'青川市政府采购中心受采购人委托，对档案柜采购项目进行公开招标，欢迎合格的供应商参加投标。
一、项目编号：QC2026-003
二、预算金额：13万元，资金来源：财政资金。
包号	名称	数量	最高限价（万元）
1	档案柜	30	3
2	安装与培训	1	10
三、投标截止时间：2026年4月3日9时30分。逾期送达的投标文件不予受理。
四、联系地址：青川市建设路18号政务服务大厅三楼。','<div><p>青川市政府采购中心受采购人委托，对档案柜采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-003</p>
<p>二、预算金额：13万元，资金来源：财政资金。</p>
<table><tbody><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>档案柜</p></td><td>30</td><td>3</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></tbody></table>
<p>三、投标截止时间：2026年4月3日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p></div>',NULL,'[{"name": "档案柜招标文件.pdf", "url": "http://127.0.0.1:32957/files/3.pdf"}]','[]','{"method": "search", "confidence": 0.868, "xpath": "//div[@id=\"zoom\"]", "reason": null}','{"name": "青川市公共资源交易网", "地区": "青川"}','127.0.0.1:32957','2026-03-03','2026-12-29 10:28:15.525587','67c36ffffe6de35b08ea76c5ff3b89a4','call','QC2026-003','青川市档案柜采购项目',NULL,'青川市政府采购中心',130000,'2026-04-03 09:30:00.000000',NULL,NULL,'{"stage": "call", "number": "QC2026-003", "project": "青川市档案柜采购项目", "buyer": null, "agency": "青川市政府采购中心", "budget": 130000, "deadline": "2026-04-03T09:30", "winners": [], "amount": null}',NULL);
INSERT INTO "bodyx_items" VALUES('9b9a027184e6636ff8aab036481dda91d3160630b53cad6d6bd4d905a909b9b1','http://127.0.0.1:32957/zbgg/20260002.html','bodyx','2026-12-29T10:28:15.525084+00:00','青川市救护车采购项目公开招标公告','2026-03-02T10:00:00','青川市政府采购中心',NULL,'青川市政府采购中心受采购人委托，对救护车采购项目进行公开招标，欢迎合格的供应商参加投标。
一、项目编号：QC2026-002
二、预算金额：12万元，资金来源：财政资金。
包号	名称	数量	最高限价（万元）
1	救护车	20	2
2	安装与培训	1	10
三、投标截止时间：2026年4月2日9时30分。逾期送达的投标文件不予受理。
四、联系地址：青川市建设路18号政务服务大厅三楼。','<div><p>青川市政府采购中心受采购人委托，对救护车采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-002</p>
<p>二、预算金额：12万元，资金来源：财政资金。</p>
<table><tbody><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>救护车</p></td><td>20</td><td>2</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></tbody></table>
<p>三、投标截止时间：2026年4月2日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p></div>',NULL,'[{"name": "救护车招标文件.pdf", "url": "http://127.0.0.1:32957/files/2.pdf"}]','[]','{"method": "search", "confidence": 0.881, "xpath": "//div[@id=\"zoom\"]", "reason": null}','{"name": "青川市公共资源交易网", "地区": "青川"}','127.0.0.1:32957','2026-03-02','2026-12-29 10:28:15.525084','c49e075d0689f1ebc408301db1e2f8df','call','QC2026-002','青川市救护车采购项目',NULL,'青川市政府采购中心',120000,'2026-04-02 09:30:00.000000',NULL,NULL,'{"stage": "call", "number": "QC2026-002", "project": "青川市救护车采购项目", "buyer": null, "agency": "青川市政府采购中心", "budget": 120000, "deadline": "2026-04-02T09:30", "winners": [], "amount": null}',NULL);
CREATE INDEX ix_bodyx_items_first_seen ON bodyx_items (first_seen);
CREATE INDEX ix_bodyx_items_host ON bodyx_items (host);
CREATE INDEX ix_bodyx_items_deadline ON bodyx_items (deadline);
CREATE INDEX ix_bodyx_items_published_day ON bodyx_items (published_day);
CREATE INDEX ix_bodyx_items_budget ON bodyx_items (budget);
CREATE INDEX ix_bodyx_items_stage ON bodyx_items (stage);
CREATE INDEX ix_bodyx_items_agency ON bodyx_items (agency);
CREATE INDEX ix_bodyx_items_project ON bodyx_items (project);
CREATE INDEX ix_bodyx_items_buyer ON bodyx_items (buyer);
CREATE INDEX ix_bodyx_items_fingerprint ON bodyx_items (fingerprint);
CREATE INDEX ix_bodyx_items_number ON bodyx_items (number);
CREATE INDEX ix_bodyx_items_amount ON bodyx_items (amount);
COMMIT;
